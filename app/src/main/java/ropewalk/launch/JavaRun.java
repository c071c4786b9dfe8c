package ropewalk.launch;

import java.io.InputStream;
import java.io.OutputStream;
import ropewalk.runtime.FibreWriter.Digits;

/** A Java program on this computer. */
record JavaRun(Launcher launcher, Job job) implements Execution {
    @Override
    public RunReport run(InputStream input, String inputName, Digits digits, OutputStream output) {
        return launcher.run(job, input, inputName, digits, output);
    }

    @Override
    public RunReport runApart(InputStream input, String inputName, OutputStream output) {
        return launcher.runApart(job, input, inputName, output);
    }
}
