package io.warpgauge.hosts;

import io.warpgauge.junit.GpuBaseline;
import org.testng.annotations.AfterMethod;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** It uses nothing that TestNG 6, or the JUnit Platform's engine for TestNG, lacks. */
public class PlainTestNg {
    @DataProvider
    public Object[][] jobs() {
        return new Object[][] {{Job.PLAIN}, {Job.BOTH.get(0)}, {Job.BOTH.get(1)}};
    }

    @Test(dataProvider = "jobs")
    @GpuBaseline
    public void each(Job job) {
        job.run();
    }

    @Test
    public void unprofiled() {
        Job.checkResult();
    }

    @AfterMethod
    public void check() {
        Job.checkResult();
    }
}
