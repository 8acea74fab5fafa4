package io.warpgauge.internal.bench;

import static java.util.Objects.requireNonNull;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.connect.LaunchingConnector;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.event.MethodEntryEvent;
import com.sun.jdi.request.MethodEntryRequest;
import com.sun.management.ThreadMXBean;
import io.warpgauge.GpuSession;
import io.warpgauge.simulator.Simulator;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * What a thread does in Java while it launches, with every kind of recording on. A debugger counts the methods that it
 * enters, and the JVM the bytes that it allocates.
 */
public final class LaunchingThread {
    private static final int LAUNCHES = 200_000;

    private LaunchingThread() {}

    /** The process that is watched. */
    public static final class Subject {
        private Subject() {}

        public static void main(String[] arguments) {
            ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
            try (GpuSession gpu = GpuSession.open()) {
                String name = "k";
                Simulator.launch(name, 10, 1);
                Simulator.synchronize();
                threads.getCurrentThreadAllocatedBytes();
                long before = threads.getCurrentThreadAllocatedBytes();
                watched(name);
                long bytes = threads.getCurrentThreadAllocatedBytes() - before;
                System.out.println(bytes + " " + (gpu.profile().launchCount().get() - 1));
            }
        }

        static void watched(String name) {
            Simulator.launch(name, 10, LAUNCHES);
            Simulator.synchronize();
            done();
        }

        static void done() {}
    }

    public static void main(String[] arguments) throws Exception {
        String[] figures = Fork.run(
                        Fork.JAVA, "-cp", Fork.CLASS_PATH, "-Dwarpgauge.callSites=true", Subject.class.getName())
                .output()
                .strip()
                .split(" ", -1);
        Targets.require(Long.parseLong(figures[1]) == LAUNCHES, figures[1] + " launches were recorded");
        List<String> entered = methodsEntered();
        Targets.require(
                entered.remove("launch") && entered.remove("synchronize"),
                "the debugger missed the subject's own calls");
        Targets targets = new Targets();
        targets.report(
                entered.isEmpty() && figures[0].equals("0"),
                String.format(
                        Locale.ROOT,
                        "%,d launches entered %d Java methods %s and allocated %s bytes. The target is none.",
                        LAUNCHES,
                        entered.size(),
                        entered.stream().distinct().toList(),
                        figures[0]));
        targets.exit();
    }

    private static List<String> methodsEntered() throws Exception {
        LaunchingConnector connector = Bootstrap.virtualMachineManager().defaultConnector();
        Map<String, Connector.Argument> options = connector.defaultArguments();
        requireNonNull(options.get("main")).setValue(Subject.class.getName());
        requireNonNull(options.get("options")).setValue("-cp \"" + Fork.CLASS_PATH + "\" -Dwarpgauge.callSites=true");
        VirtualMachine vm = connector.launch(options);
        try {
            MethodEntryRequest edges = vm.eventRequestManager().createMethodEntryRequest();
            edges.addClassFilter(Subject.class.getName());
            edges.enable();
            return watch(vm, edges);
        } finally {
            vm.process().destroyForcibly();
        }
    }

    private static List<String> watch(VirtualMachine vm, MethodEntryRequest edges) throws InterruptedException {
        List<String> entered = new ArrayList<>();
        while (true) {
            EventSet events = vm.eventQueue().remove();
            for (Event event : events) {
                if (event instanceof MethodEntryEvent entry) {
                    String method = entry.method().name();
                    if (method.equals("done")) {
                        return entered;
                    } else if (!entry.request().equals(edges)) {
                        entered.add(method);
                    } else if (method.equals("watched")) {
                        MethodEntryRequest all = vm.eventRequestManager().createMethodEntryRequest();
                        all.addThreadFilter(entry.thread());
                        all.enable();
                    }
                }
            }
            events.resume();
        }
    }
}
