@echo off
rem run.cmd RANKS [OPTION...] builds the program, and runs it on the embedded engine. See README.md.
setlocal
if "%~1"=="" (
    echo error: usage: run.cmd RANKS [OPTION...] 1>&2
    exit /b 2
)
set "bin="
if defined JAVA_HOME set "bin=%JAVA_HOME%\bin\"
set "ranks=%~1"
pushd "%~dp0"
"%bin%javac" --release 17 -encoding UTF-8 -nowarn -proc:none -d build\embedded src\*.java src\ropewalk\runtime\*.java 1>&2
set "failed=%errorlevel%"
popd
if not "%failed%"=="0" exit /b 1
"%bin%java" {{flags}} %JAVA_OPTS% -cp "%~dp0build\embedded" ropewalk.runtime.Standalone ropewalk.runtime.EmbeddedEngine %ranks% {{program}} --ranks %*
