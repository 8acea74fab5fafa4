package io.warpgauge.nvidia;

import static java.util.Objects.requireNonNull;

import io.warpgauge.testing.Inputs;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the collector, the decoder and the simulator assume of NVIDIA's interface, gathered from their own code. */
final class Claims {
    /**
     * A C++ constant expression that must hold.
     *
     * @param needs a word without which a version of the headers has nothing to compare with
     */
    record Claim(String needs, String expression) {}

    /** A word that came with the range profiler, in CUDA 12.6. */
    static final String PROFILER = "cuptiRangeProfilerEnable";

    private static final String DECODER = "io.warpgauge.internal.cuda.decode.";
    private static final Map<String, String> CODE_PREFIXES = Map.ofEntries(
            Map.entry("ActivityKind", "CUPTI_ACTIVITY_KIND_"),
            Map.entry("ActivityFlag", "CUPTI_ACTIVITY_FLAG_"),
            Map.entry("Domain", "CUPTI_CB_DOMAIN_"),
            Map.entry("MemcpyKind", "CUPTI_ACTIVITY_MEMCPY_KIND_"),
            Map.entry("Memory", "CUPTI_ACTIVITY_MEMORY_KIND_"),
            Map.entry("MemoryOperation", "CUPTI_ACTIVITY_MEMORY_OPERATION_TYPE_"),
            Map.entry("SyncType", "CUPTI_ACTIVITY_SYNCHRONIZATION_TYPE_"),
            Map.entry("OverheadKind", "CUPTI_ACTIVITY_OVERHEAD_"),
            Map.entry("CacheConfig", "CU_FUNC_CACHE_"),
            Map.entry("SharedLimit", "CUPTI_FUNC_SHMEM_LIMIT_"),
            Map.entry("CuptiError", "CUPTI_ERROR_"),
            Map.entry("NvmlStatus", "NVML_"),
            Map.entry("ComputeMode", "CU_COMPUTEMODE_"),
            Map.entry("DriverError", "CUDA_ERROR_"),
            Map.entry("DeviceAttribute", "CU_DEVICE_ATTRIBUTE_"));
    private static final Map<String, List<String>> SHARED_LAYOUTS = Map.of(
            "Transfer",
            List.of("Memcpy", "PeerCopy", "Memset"),
            "Route",
            List.of("Memcpy", "PeerCopy"),
            "MemoryChange",
            List.of("Memory"));

    /** Fields that later versions appended, and a word that came with each. */
    private static final Map<String, String> LATER_FIELDS =
            Map.of("copyCount", "copyCount", "overheadData", "overheadData");

    private Claims() {}

    static List<Claim> ofTheDecoder() throws ReflectiveOperationException {
        List<Claim> claims = new ArrayList<>();
        for (Class<?> group : Class.forName(DECODER + "Codes").getDeclaredClasses()) {
            for (Field code : group.getDeclaredFields()) {
                String name =
                        requireNonNull(CODE_PREFIXES.get(group.getSimpleName()), group.getName()) + code.getName();
                claims.add(new Claim(name, name + " == " + read(code, null)));
            }
        }
        for (Class<?> layout : Class.forName(DECODER + "Layouts").getDeclaredClasses()) {
            for (Field field : layout.getDeclaredFields()) {
                Object slot = read(field, null);
                Object name = read(slot.getClass().getDeclaredField("name"), slot);
                for (String struct :
                        SHARED_LAYOUTS.getOrDefault(layout.getSimpleName(), List.of(layout.getSimpleName()))) {
                    claims.add(new Claim(
                            LATER_FIELDS.getOrDefault(name, "CUresult"),
                            "LIES_AT(real::%sRecord, %s, %s, %s)"
                                    .formatted(
                                            struct,
                                            name,
                                            read(slot.getClass().getDeclaredField("offset"), slot),
                                            read(slot.getClass().getDeclaredField("bytes"), slot))));
                }
            }
        }
        return claims;
    }

    static List<Claim> ofTheCollector() throws IOException {
        String header = Files.readString(Inputs.checkout().resolve("native/src/main/cpp/nvidia_abi.h"))
                + Files.readString(Inputs.checkout().resolve("native/src/main/cpp/nvml_abi.h"));
        Map<String, String> constants = Map.ofEntries(
                Map.entry("kDriverDomain", "CUPTI_CB_DOMAIN_DRIVER_API"),
                Map.entry("kResourceDomain", "CUPTI_CB_DOMAIN_RESOURCE"),
                Map.entry("kStateDomain", "CUPTI_CB_DOMAIN_STATE"),
                Map.entry("kContextCreated", "CUPTI_CBID_RESOURCE_CONTEXT_CREATED"),
                Map.entry("kContextDestroyStarting", "CUPTI_CBID_RESOURCE_CONTEXT_DESTROY_STARTING"),
                Map.entry("kStreamDestroyStarting", "CUPTI_CBID_RESOURCE_STREAM_DESTROY_STARTING"),
                Map.entry("kFatalError", "CUPTI_CBID_STATE_FATAL_ERROR"),
                Map.entry("kApiEnter", "CUPTI_API_ENTER"),
                Map.entry("kZeroedBufferAttribute", "CUPTI_ACTIVITY_ATTR_ZEROED_OUT_ACTIVITY_BUFFER"),
                Map.entry("kPerThreadBufferAttribute", "CUPTI_ACTIVITY_ATTR_PER_THREAD_ACTIVITY_BUFFER"),
                Map.entry("kFlushForced", "CUPTI_ACTIVITY_FLAG_FLUSH_FORCED"),
                Map.entry("kDeviceLaunchFlag", "CUDA_GRAPH_INSTANTIATE_FLAG_DEVICE_LAUNCH"),
                Map.entry("kRelaxedCapture", "CU_STREAM_CAPTURE_MODE_RELAXED"),
                Map.entry("kGpuTemperature", "NVML_TEMPERATURE_GPU"),
                Map.entry("kSmClock", "NVML_CLOCK_SM"),
                Map.entry("kMemoryClock", "NVML_CLOCK_MEM"),
                Map.entry("kFunctionNotFound", "NVML_ERROR_FUNCTION_NOT_FOUND"),
                Map.entry("kInvalidParameter", "CUPTI_ERROR_INVALID_PARAMETER"),
                Map.entry("kParameterTooSmall", "CUPTI_ERROR_PARAMETER_SIZE_NOT_SUFFICIENT"),
                Map.entry("kSystemThreadIds", "CUPTI_ACTIVITY_THREAD_ID_TYPE_SYSTEM"),
                Map.entry("kCaptureUnmatched", "CUDA_ERROR_STREAM_CAPTURE_UNMATCHED"),
                Map.entry("kCaptureWrongThread", "CUDA_ERROR_STREAM_CAPTURE_WRONG_THREAD"));
        List<Claim> claims = new ArrayList<>();
        matches("constexpr \\w+ (k\\w+) =", header)
                .map(match -> match.group(1))
                .forEach(name -> claims.add(new Claim(
                        requireNonNull(constants.get(name), name),
                        "warpgauge::" + name + " == " + constants.get(name))));
        matches("F\\((\\w+), (\\([^)]*\\))\\)", header)
                .forEach(function -> claims.add(new Claim(
                        function.group(1),
                        "sameAbi<int" + function.group(2) + ", decltype(::" + function.group(1) + ")>")));
        claims.addAll(fields(header, "warpgauge"));
        return claims;
    }

    /** Each function's struct must have our fields where we have them, and in CUDA 12.9 must end where ours does. */
    static List<Claim> ofTheProfiler() throws IOException {
        String header = Files.readString(Inputs.checkout().resolve("native/src/main/cpp/profiler_abi.h"));
        Map<String, String> constants = Map.of(
                "kRangeProfilerType",
                "CUPTI_PROFILER_TYPE_RANGE_PROFILER",
                "kAutoRange",
                "CUPTI_AutoRange",
                "kUserRange",
                "CUPTI_UserRange",
                "kKernelReplay",
                "CUPTI_KernelReplay",
                "kUserReplay",
                "CUPTI_UserReplay");
        List<Claim> claims = new ArrayList<>();
        matches("constexpr \\w+ (k\\w+) =", header)
                .forEach(name -> claims.add(new Claim(
                        PROFILER,
                        "warpgauge::" + name.group(1) + " == " + requireNonNull(constants.get(name.group(1))))));
        matches("P\\((cupti\\w+), (\\w+), (\\w+)\\)", header).forEach(function -> {
            String real = "real::ParamsOf<::" + function.group(1) + ">";
            String size = "WARPGAUGE_STRUCT_SIZE(" + function.group(2) + ", " + function.group(3) + ")";
            claims.add(
                    new Claim(PROFILER, "CUDA_VERSION >= 13000 || (" + size + " + 7) / 8 * 8 == sizeof(" + real + ")"));
            claims.add(
                    new Claim(PROFILER, "(" + size + " + 7) / 8 * 8 == sizeof(warpgauge::" + function.group(2) + ")"));
            matches(
                            "(\\w+);",
                            matches("struct " + function.group(2) + " \\{([^}]*)}", header)
                                    .findFirst()
                                    .orElseThrow()
                                    .group(1))
                    .forEach(field -> claims.add(new Claim(
                            PROFILER,
                            "SAME_FIELD(warpgauge::%s, %s, %s)".formatted(function.group(2), real, field.group(1)))));
        });
        return claims;
    }

    /** Where the callbacks find the streams, events and addresses that they read. */
    static List<Claim> ofCallbackArguments(Set<String> words) {
        Map<String, String> places = Map.of(
                "cuStream(Begin|End)Capture\\w*",
                "hStream, 0",
                "cuMemFree(_v2|Async\\w*)",
                "dptr, 0",
                "cuMemFreeHost",
                "p, 0",
                "cuMemRelease",
                "handle, 0",
                "cuEvent(Record\\w*|Synchronize)",
                "hEvent, 0",
                "cuEventRecord\\w*",
                "hStream, 8",
                "cuStreamWaitEvent\\w*",
                "hEvent, 8");
        Map<String, String> watched = Map.of(
                "cuMemAlloc(_v2|Pitch_v2|Managed|Async\\w*|FromPoolAsync\\w*)",
                "dptr, 0",
                "cuMem(AllocHost_v2|HostAlloc)",
                "pp, 0",
                "cuMemCreate",
                "handle, 0",
                "cuGraph(ConditionalHandleCreate|Instantiate\\w*)",
                "hGraph, 8",
                "cuGraphInstantiate\\w*",
                "phGraphExec, 0",
                "cuGraphDestroy",
                "hGraph, 0",
                "cuGraphInstantiateWithFlags",
                "flags, 16",
                "cuGraphInstantiateWithParams\\w*",
                "instantiateParams, 16",
                "cuGreenCtxDestroy",
                "hCtx, 0",
                "cuCtxFromGreenCtx",
                "hCtx, 8");
        return Stream.concat(places.entrySet().stream(), watched.entrySet().stream())
                .flatMap(place -> words.stream()
                        .filter(word -> word.matches(place.getKey() + "_params"))
                        .map(params -> new Claim(params, "LIES_AT(" + params + ", " + place.getValue() + ", 8)")))
                .toList();
    }

    static List<Claim> ofTheSimulator(List<Path> sources, List<String> exportedFunctions) throws IOException {
        List<Claim> claims = new ArrayList<>();
        exportedFunctions.forEach(function -> claims.add(
                new Claim(function, "sameAbi<decltype(gpusim::" + function + "), decltype(::" + function + ")>")));
        for (Path source : sources) {
            String text = Files.readString(source);
            matches("// Each is (\\w+) and then its name[^{]*\\{([^}]*)}", text)
                    .forEach(group -> matches("(\\w+) = ([^,]+),", group.group(2))
                            .forEach(value -> claims.add(new Claim(
                                    group.group(1) + value.group(1),
                                    group.group(1) + value.group(1) + " == (" + value.group(2) + ")"))));
            matches("F\\((cu\\w+), (\\d+)\\)", text).forEach(id -> {
                String name = (id.group(1).startsWith("cuda") ? "CUPTI_RUNTIME" : "CUPTI_DRIVER") + "_TRACE_CBID_"
                        + id.group(1);
                claims.add(new Claim(name, name + " == " + id.group(2)));
            });
            if (source.endsWith("records.h") || source.endsWith("arguments.h") || source.endsWith("nvml.cpp")) {
                claims.addAll(fields(text, "gpusim"));
            }
        }
        return claims;
    }

    /** Each field of each struct must lie where the field of that name does in {@code real_abi.h}'s counterpart. */
    private static List<Claim> fields(String source, String namespace) {
        return matches("\nstruct (\\w+) \\{([^}]*)}", source)
                .flatMap(struct -> matches("(\\w+)(\\[\\d+])?;", struct.group(2))
                        .map(field -> field.group(1))
                        .filter(field -> !field.startsWith("gap"))
                        .map(field -> {
                            String name = struct.group(1);
                            String needs = name.startsWith("State")
                                    ? "CUpti_StateData"
                                    : name.startsWith("Subscriber")
                                            ? "CUpti_SubscriberParams"
                                            : name.equals("FanReading")
                                                    ? "nvmlFanSpeedInfo_t"
                                                    : LATER_FIELDS.getOrDefault(field, "CUresult");
                            return new Claim(
                                    needs, "SAME_FIELD(%s::%s, real::%s, %s)".formatted(namespace, name, name, field));
                        }))
                .toList();
    }

    private static Stream<MatchResult> matches(String regex, String text) {
        return Pattern.compile(regex).matcher(text).results();
    }

    private static Object read(Field field, Object owner) throws IllegalAccessException {
        field.setAccessible(true);
        return field.get(owner);
    }
}
