package io.warpgauge.hosts;

import io.warpgauge.junit.GpuBaseline;
import java.util.List;
import java.util.stream.Stream;
import org.testng.IMethodInstance;
import org.testng.IMethodInterceptor;
import org.testng.IRetryAnalyzer;
import org.testng.ITestContext;
import org.testng.ITestResult;
import org.testng.annotations.Factory;
import org.testng.annotations.Listeners;
import org.testng.annotations.Test;

/** Its instances run in the order of their identity hashes. */
public class UnderTestNg {
    @Factory
    public Object[] instances() {
        return Stream.concat(Stream.of(Job.PLAIN), Job.BOTH.stream())
                .map(Each::new)
                .toArray();
    }

    @Listeners(Selection.class)
    public static class Each {
        private final Job job;

        Each(Job job) {
            this.job = job;
        }

        @Test(retryAnalyzer = Rerun.class)
        @GpuBaseline
        public void each() {
            job.run();
            Job.checkResult();
        }
    }

    public static class Selection implements IMethodInterceptor {
        @Override
        public List<IMethodInstance> intercept(List<IMethodInstance> methods, ITestContext context) {
            return methods.stream()
                    .filter(method -> !((Each) method.getInstance()).job.isLeftOut())
                    .toList();
        }
    }

    public static class Rerun implements IRetryAnalyzer {
        private int reruns;

        @Override
        public boolean retry(ITestResult result) {
            return System.getenv("JOB_RERUN") != null && reruns++ == 0;
        }
    }
}
