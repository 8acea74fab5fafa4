package io.warpgauge.nvidia;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.harness.Command;
import io.warpgauge.nvidia.Claims.Claim;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Layouts, enum values and signatures against each supported version of NVIDIA's headers. */
class HeadersTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource(Headers.VERSIONS)
    void everyClaimHolds(String version) throws Exception {
        Headers headers = new Headers(version, folder);
        Set<String> words = headers.words();
        List<Claim> claims = Stream.concat(
                        allClaims().stream().filter(claim -> words.contains(claim.needs())),
                        Stream.concat(
                                Claims.ofCallbackArguments(words).stream(),
                                words.contains(Claims.PROFILER) ? Claims.ofTheProfiler().stream() : Stream.of()))
                .toList();

        assertThat(words.contains(Claims.PROFILER)).isEqualTo(!version.equals("12.1"));
        assertThat(Claims.ofTheProfiler()).hasSizeGreaterThan(120);
        assertThat(claims.size())
                .as("claims that this version has the words for")
                .isGreaterThan(allClaims().size() * 9 / 10);
        headers.compile(simulatorSource(version) + source(claims), "-fsyntax-only")
                .succeeded();
    }

    @Test
    void eachClaimIsCheckedInSomeVersionAndTheCollectorNeedsNothingThatTheOldestLacks() throws Exception {
        Set<String> oldest = new Headers("12.1", folder).words();
        Set<String> any = new HashSet<>(oldest);
        any.addAll(new Headers("13.2", folder).words());

        assertThat(allClaims())
                .filteredOn(claim -> !any.contains(claim.needs()))
                .isEmpty();
        assertThat(Claims.ofTheCollector().stream().map(Claim::needs).filter(word -> !oldest.contains(word)))
                .containsOnly(
                        "cuptiSubscribe_v2",
                        "cuptiActivityEnableDriverApi",
                        "cuptiActivityEnableRuntimeApi",
                        "CUPTI_ACTIVITY_ATTR_PER_THREAD_ACTIVITY_BUFFER",
                        "nvmlDeviceGetCurrentClocksEventReasons",
                        "nvmlDeviceGetFanSpeedRPM",
                        "nvmlFanSpeedInfo_t",
                        "CUpti_SubscriberParams",
                        "CUPTI_CB_DOMAIN_STATE",
                        "CUPTI_CBID_STATE_FATAL_ERROR",
                        "CUpti_StateData");
    }

    @Test
    void aFalseClaimIsCaught() throws Exception {
        List<Claim> wrong = Stream.of(
                        "LIES_AT(real::KernelRecord, end, 16, 8)",
                        "LIES_AT(real::KernelRecord, end, 24, 4)",
                        "sameAbi<int(size_t*), decltype(::cuDriverGetVersion)>",
                        "sameAbi<int(int, int), decltype(::cuInit)>",
                        "sameAbi<int(void (*)(int), void (*)(int)), decltype(::cuptiActivityRegisterCallbacks)>")
                .map(claim -> new Claim("", claim))
                .toList();

        assertThat(new Headers("13.2", folder)
                        .compile(source(wrong), "-fsyntax-only")
                        .output()
                        .lines()
                        .filter(line -> line.contains("static assertion failed")))
                .hasSameSizeAs(wrong);
    }

    private static List<Claim> allClaims() throws Exception {
        List<String> exported = new ArrayList<>();
        for (String library : List.of("libcuda.so.1", "libcudart.so.13", "libcupti.so.13", "libnvidia-ml.so.1")) {
            Pattern.compile(" T ((cu|nvml)\\w+)")
                    .matcher(Command.of("nm", "-D", Command.simulatorLibraries().resolve(library))
                            .run()
                            .succeeded()
                            .output())
                    .results()
                    .forEach(symbol -> exported.add(symbol.group(1)));
        }
        assertThat(exported).contains("cuLaunchKernel", "cudaMalloc", "cuptiActivityFlushAll", "nvmlInit_v2");
        return Stream.of(
                        Claims.ofTheDecoder(),
                        Claims.ofTheCollector(),
                        Claims.ofTheSimulator(simulatorFiles(), exported))
                .flatMap(List::stream)
                .toList();
    }

    private static List<Path> simulatorFiles() throws IOException {
        try (Stream<Path> files = Files.walk(Headers.simulatorSources())) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }

    /** The simulator's functions, without C linkage so that they can stand beside NVIDIA's declarations. */
    private static String simulatorSource(String version) throws IOException {
        return "#define GPUSIM_API\n#define GPUSIM_CHECKED\n#define GPUSIM_CUDA_MAJOR " + version.substring(0, 2) + "\n"
                + simulatorFiles().stream()
                        .filter(file -> file.toString().endsWith(".cpp")
                                && !file.getParent().endsWith("engine")
                                && !file.getParent().endsWith("clients")
                                && !file.getParent().endsWith("control"))
                        .map(file -> "#include \"" + file + "\"\n")
                        .collect(Collectors.joining());
    }

    private static String source(List<Claim> claims) {
        return "#include \"profiler_abi.h\"\n#include \"nvml_abi.h\"\n#include \"real_abi.h\"\n"
                + claims.stream()
                        .map(claim -> "static_assert((" + claim.expression() + "), \"" + claim.expression() + "\");\n")
                        .collect(Collectors.joining());
    }
}
