package io.warpgauge.internal.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpgauge.internal.settings.Detail;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CallRoleTest {
    @ParameterizedTest
    @CsvSource({
        "cuLaunchKernelEx_ptsz, LAUNCH, LAUNCH",
        "cuLaunchCooperativeKernel, LAUNCH, LAUNCH",
        "cuLaunchHostFunc_v2, NONE, NONE",
        "cuGraphLaunch_ptsz, GRAPH_LAUNCH, GRAPH_LAUNCH",
        "cuMemAllocFromPoolAsync, ALLOCATE, ALLOCATE",
        "cuMemAllocManaged, ALLOCATE_MANAGED, ALLOCATE_MANAGED",
        "cuMemPrefetchAsync_v2, PREFETCH, PREFETCH",
        "cuMemcpy2DAsync_v2, WORK, WORK",
        "cuCtxSynchronize, SYNCHRONIZE, SYNCHRONIZE",
        "cuStreamSynchronize_ptsz, SYNCHRONIZE, NONE",
        "cuEventRecordWithFlags_ptsz, EVENT_RECORD_PER_THREAD, NONE",
        "cuEventRecord, EVENT_RECORD, NONE",
        "cuGraphInstantiateWithParams, INSTANTIATE_WITH_PARAMS, INSTANTIATE_WITH_PARAMS",
        "cuMemGetInfo_v2, NONE, NONE"
    })
    void aFunctionIsHeardOnlyWhereItTellsSomething(String function, CallRole full, CallRole lean) {
        CuptiRelease recent = new CuptiRelease(130_101, 13_010);

        assertThat(CallRole.of(function, Detail.FULL, recent)).isEqualTo(full);
        assertThat(CallRole.of(function, Detail.LEAN, recent)).isEqualTo(lean);
    }

    @ParameterizedTest
    @CsvSource({"24, 12080, ADD_CONDITION", "26, 12060, ADD_CONDITION", "26, 12070, NONE", "-999, 13000, ADD_CONDITION"
    })
    void conditionalGraphsAreWatchedWhereTheyGiveNoRecords(long cupti, int driver, CallRole role) {
        assertThat(CallRole.of("cuGraphConditionalHandleCreate", Detail.LEAN, new CuptiRelease(cupti, driver)))
                .isEqualTo(role);
    }

    @Test
    void theLibraryHasTheSameRolesInTheSameOrder() throws IOException {
        assertThat(Pattern.compile("(?m)^    k(\\w+),?$")
                        .matcher(Files.readString(Path.of("src/main/cpp/callbacks.h")))
                        .results()
                        .map(role ->
                                role.group(1).replaceAll("(?<=.)([A-Z])", "_$1").toUpperCase(Locale.ROOT)))
                .containsExactly(
                        Arrays.stream(CallRole.values()).map(CallRole::name).toArray(String[]::new));
    }
}
