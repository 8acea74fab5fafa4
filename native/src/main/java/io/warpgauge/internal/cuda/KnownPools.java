package io.warpgauge.internal.cuda;

import static java.util.Objects.requireNonNull;

import io.warpgauge.internal.host.Loaded;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The libraries that are known to pool CUDA's memory, so that the driver doesn't see their leaks. Looking for one never loads it. */
final class KnownPools {
    private static final String RMM = "ai.rapids.cudf.Rmm";

    private static final Map<String, Pattern> LIBRARIES = new TreeMap<>(Map.of(
            "libtorch", Pattern.compile("/lib(torch|torch_cuda|c10_cuda)\\.so"),
            "ONNX Runtime", Pattern.compile("/libonnxruntime(_providers_cuda)?\\.so"),
            "ND4J", Pattern.compile("/lib(jni)?nd4j(cuda)?\\.so")));

    /** Searching a class path for what it lacks is slow. */
    private final Set<ClassLoader> searched = Collections.newSetFromMap(new WeakHashMap<>());

    private @Nullable Class<?> rmm;
    private @Nullable LongSupplier gauge;
    private long librariesSeen;
    private Optional<String> library = Optional.empty();

    /** Returns the gauge of cudf's RMM, once the program has initialised it. */
    synchronized Optional<LongSupplier> rmm() {
        if (gauge != null) {
            return Optional.of(gauge);
        }
        Stream.of(Thread.currentThread().getContextClassLoader(), KnownPools.class.getClassLoader())
                .filter(loader -> loader != null && rmm == null && searched.add(loader))
                .forEach(this::search);
        Class<?> type = rmm;
        if (type != null && Loaded.isInitialized(type)) {
            try {
                Method bytes = type.getMethod("getTotalBytesAllocated");
                gauge = () -> read(type, bytes);
            } catch (NoSuchMethodException tooOld) {
                library = Optional.of("cudf");
                rmm = null;
            }
        }
        return Optional.ofNullable(gauge);
    }

    private void search(ClassLoader loader) {
        try {
            rmm = Class.forName(RMM, false, loader);
        } catch (ClassNotFoundException | LinkageError absent) {
            // Most programs have none.
        }
    }

    /** Rmm shuts down under its class's monitor, and older versions read their native state without it. */
    private static long read(Class<?> type, Method bytes) {
        synchronized (type) {
            try {
                return (Long) requireNonNull(bytes.invoke(null));
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    synchronized Optional<String> library() {
        long loads = Loaded.libraryLoads();
        if (library.isEmpty() && loads != librariesSeen) {
            librariesSeen = loads;
            String paths = Loaded.libraries();
            library = LIBRARIES.entrySet().stream()
                    .filter(known -> known.getValue().matcher(paths).find())
                    .map(Map.Entry::getKey)
                    .findFirst();
        }
        return library;
    }
}
