@echo off
rem Starts Ropewalk. In a checkout, it first builds if a source is newer than the build; a package has it beside the jar.
setlocal
set "ROOT=%~dp0"
set "OUT=%ROOT%app\target"
set "JAR=%OUT%\ropewalk.jar"
set "RUN_OPTIONS=%ROOT%app\run.options"

set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java.exe"
"%JAVA%" -version >nul 2>&1
if errorlevel 1 (
    echo ropewalk: error: there is no java in JAVA_HOME or on the PATH. Install JDK 17 or later. 1>&2
    exit /b 1
)

if not exist "%ROOT%ropewalk.jar" goto checkout
set "JAR=%ROOT%ropewalk.jar"
set "RUN_OPTIONS=%ROOT%run.options"
goto start

:checkout
if not exist "%OUT%" mkdir "%OUT%" || exit /b 1
call :is_fresh && if not exist "%OUT%\launcher.lock" goto start

rem Only one process can hold a file open for writing, and it lets go when it ends. That is the lock.
set "TRIES=0"
:lock
set "BUILT="
(call :build 9>"%OUT%\launcher.lock" 2>&8) 8>&2 2>nul
if defined BUILT goto built
set /a TRIES+=1
if %TRIES% geq 900 (
    echo ropewalk: error: cannot build, as another build does not end or the folder is read-only. 1>&2
    exit /b 1
)
powershell -NoProfile -NonInteractive -Command "Start-Sleep 1" <nul
goto lock
:built
del "%OUT%\launcher.lock" 2>nul
if "%BUILT%"=="no" (
    echo ropewalk: error: the build failed. 1>&2
    where /q mvn || echo There is no mvn on the PATH. If mvnw.cmd could not download Maven, install Maven 3.8 or later. 1>&2
    exit /b 1
)

:start
set "TUNING=-Dsun.misc.unsafe.memory.access=allow"
for %%c in (run verify) do if "%~1"=="%%c" set TUNING="@%RUN_OPTIONS%"
for %%c in (check if1 analyze render export jobs doctor completion --help --version) do if "%~1"=="%%c" set "TUNING=-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Xmn16m"
"%JAVA%" -Xlog:disable -XX:+DisplayVMOutputToStderr -XX:-UsePerfData -Djdk.console=java.base %TUNING% %ROPEWALK_JAVA_OPTS% -jar "%JAR%" %*
exit /b %ERRORLEVEL%

:is_fresh
if not exist "%JAR%" exit /b 1
powershell -NoProfile -NonInteractive -Command "Set-Location -LiteralPath $env:ROOT; $built = (Get-Item -LiteralPath $env:JAR).LastWriteTime; $sources = @(Get-Item pom.xml, *\pom.xml) + @(Get-Item *\src\main, sample-programs, icons -ErrorAction Ignore | Get-ChildItem -Recurse); exit [int](@($sources | Where-Object LastWriteTime -gt $built).Count -gt 0)" <nul
exit /b %ERRORLEVEL%

:build
set "BUILT=yes"
call :is_fresh && exit /b 0
echo ropewalk: building 1>&2
set "MAVEN=%ROOT%mvnw.cmd"
where /q mvn && set "MAVEN=mvn"
pushd "%ROOT%"
call "%MAVEN%" -B -ntp -q -Dquick -DskipTests -Dmaven.test.skip package <nul 1>&2 || set "BUILT=no"
popd
exit /b 0
