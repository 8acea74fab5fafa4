import io.warpgauge.GpuProfile;
import io.warpgauge.GpuSession;
import io.warpgauge.event.PauseEvent;
import io.warpgauge.event.SynchronizationEvent;
import io.warpgauge.simulator.Simulator;
import java.lang.invoke.MethodHandle;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Array;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;

/**
 * Synchronises from a JNI critical region, or through a critical FFM downcall, while another thread makes garbage. It
 * runs from source on JDK 17 and 25, so it reaches FFM by reflection.
 */
public final class CriticalCalls {
    private static final int FEWEST_CALLS = 40_000;
    private static final int FEWEST_COLLECTIONS = 30;
    private static final MethodHandle DOWNCALL = Runtime.version().feature() >= 22 ? criticalDowncall() : null;

    static volatile Object garbage;

    public static void main(String[] arguments) throws Throwable {
        Thread load = new Thread(() -> {
            while (true) {
                garbage = new byte[64 << 10];
            }
        });
        load.setDaemon(true);
        int[] calls = new int[1];
        GpuProfile profile;
        try (GpuSession gpu = GpuSession.open()) {
            Simulator.launch("k", 1000, 1);
            Callable<Void> work = () -> {
                load.start();
                for (long before = collections();
                        calls[0] < FEWEST_CALLS || collections() - before < FEWEST_COLLECTIONS;
                        calls[0]++) {
                    // A virtual thread may wake on another carrier, to which a launch gives the context.
                    if (calls[0] % 1000 == 0 || calls[0] >= FEWEST_CALLS) {
                        LockSupport.parkNanos(100_000);
                        Simulator.launch("k", 1000, 1);
                    }
                    try {
                        synchronize(arguments[0].endsWith("ffm"));
                    } catch (Throwable e) {
                        throw new IllegalStateException(e);
                    }
                }
                return null;
            };
            ExecutorService threads = arguments[0].startsWith("virtual")
                    ? (ExecutorService) Executors.class
                            .getMethod("newVirtualThreadPerTaskExecutor")
                            .invoke(null)
                    : Executors.newSingleThreadExecutor();
            try {
                profile = gpu.measure(() -> threads.submit(work).get());
            } finally {
                threads.shutdown();
            }
        }
        List<SynchronizationEvent> waits = profile.events(SynchronizationEvent.class);
        List<String> sites = waits.stream()
                .map(wait -> profile.callSite(wait).orElse(""))
                .filter(site -> !site.isEmpty() && !site.contains("garbage collection"))
                .toList();
        long placed = sites.stream()
                .filter(site -> site.startsWith("CriticalCalls.synchronize(CriticalCalls.java:"))
                .count();
        long pauses = profile.events(PauseEvent.class).stream()
                .filter(pause -> pause.kind() == PauseEvent.Kind.GC)
                .count();
        System.out.printf(
                "%d calls, %d recorded, %d placed, %d misplaced, %d pauses%n",
                calls[0], waits.size(), placed, sites.size() - placed, pauses);
    }

    private static void synchronize(boolean ffm) throws Throwable {
        if (!ffm) {
            Simulator.synchronizeInCriticalRegion(new int[16]);
        } else if ((int) DOWNCALL.invokeExact() != 0) {
            throw new IllegalStateException("cuCtxSynchronize failed");
        }
    }

    private static long collections() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream()
                .mapToLong(GarbageCollectorMXBean::getCollectionCount)
                .sum();
    }

    private static MethodHandle criticalDowncall() {
        try {
            Object arena = foreign("Arena").getMethod("global").invoke(null);
            Object library = foreign("SymbolLookup")
                    .getMethod("libraryLookup", String.class, foreign("Arena"))
                    .invoke(null, "libcuda.so.1", arena);
            Object function = ((Optional<?>) foreign("SymbolLookup")
                            .getMethod("find", String.class)
                            .invoke(library, "cuCtxSynchronize"))
                    .orElseThrow();
            Object noArguments = Array.newInstance(foreign("MemoryLayout"), 0);
            Object signature = foreign("FunctionDescriptor")
                    .getMethod("of", foreign("MemoryLayout"), noArguments.getClass())
                    .invoke(null, foreign("ValueLayout").getField("JAVA_INT").get(null), noArguments);
            Object options = Array.newInstance(foreign("Linker$Option"), 1);
            Array.set(
                    options,
                    0,
                    foreign("Linker$Option")
                            .getMethod("critical", boolean.class)
                            .invoke(null, true));
            return (MethodHandle) foreign("Linker")
                    .getMethod(
                            "downcallHandle",
                            foreign("MemorySegment"),
                            foreign("FunctionDescriptor"),
                            options.getClass())
                    .invoke(foreign("Linker").getMethod("nativeLinker").invoke(null), function, signature, options);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Class<?> foreign(String name) throws ClassNotFoundException {
        return Class.forName("java.lang.foreign." + name);
    }
}
