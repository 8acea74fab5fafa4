package io.warpgauge.internal.cuda;

import io.warpgauge.internal.settings.Detail;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What a call to a driver function tells the C++ library, in the order of its {@code Role}. Each CUDA release adds
 * variants of these functions, so they are found by name.
 */
enum CallRole {
    NONE("(?!)"),
    WORK("cuMem(cpy|set).*"),
    BEGIN_CAPTURE("cuStreamBeginCapture.*"),
    END_CAPTURE("cuStreamEndCapture.*"),
    LAUNCH("cuLaunch(?!HostFunc).*"),
    ALLOCATE("cuMem(Alloc(?!Managed).*|HostAlloc.*|Create)"),
    FREE("cuMem(Free.*|Release)"),
    RELEASE("cu(CtxDestroy|DevicePrimaryCtxRelease|DevicePrimaryCtxReset).*"),
    SYNCHRONIZE("cu(Ctx|Stream)Synchronize(_.*)?"),
    EVENT_SYNCHRONIZE("cuEventSynchronize(_.*)?"),
    STREAM_WAIT("cuStreamWaitEvent(_.*)?"),
    EVENT_RECORD("cuEventRecord(WithFlags)?(_v\\d+)?"),
    EVENT_RECORD_PER_THREAD("cuEventRecord(WithFlags)?(_v\\d+)?_ptsz"),
    GRAPH_LAUNCH("cuGraphLaunch.*"),
    ALLOCATE_MANAGED("cuMemAllocManaged.*"),
    PREFETCH("cuMem(DiscardAnd)?Prefetch.*"),
    ADD_CONDITION("cuGraphConditionalHandleCreate(_.*)?"),
    INSTANTIATE("cuGraphInstantiate(_v2)?"),
    DESTROY_GRAPH("cuGraphDestroy(_.*)?"),
    INSTANTIATE_WITH_FLAGS("cuGraphInstantiateWithFlags.*"),
    INSTANTIATE_WITH_PARAMS("cuGraphInstantiateWithParams.*"),
    DESTROY_EXECUTABLE("cuGraphExecDestroy(_.*)?"),
    CREATE_GREEN("cuGreenCtxCreate(_.*)?"),
    CONVERT_GREEN("cuCtxFromGreenCtx(_.*)?"),
    DESTROY_GREEN("cuGreenCtxDestroy(_.*)?");

    /** The harness's own call of this marks the end of a repeat, at either level of detail. */
    private static final String MARK = "cuCtxSynchronize";

    private static final Pattern ANY = Pattern.compile(Arrays.stream(values())
            .map(role -> "(?<" + role.group() + ">" + role.functions + ")")
            .collect(Collectors.joining("|")));

    private final String functions;

    CallRole(String functions) {
        this.functions = functions;
    }

    /** Returns the function's role, or none if nothing would come of hearing its calls. */
    static CallRole of(String function, Detail detail, CuptiRelease release) {
        Matcher matcher = ANY.matcher(function);
        CallRole role = matcher.matches()
                ? Arrays.stream(values())
                        .filter(each -> matcher.start(each.group()) >= 0)
                        .findFirst()
                        .orElseThrow()
                : NONE;
        boolean wanted = switch (role) {
            case SYNCHRONIZE, EVENT_SYNCHRONIZE, STREAM_WAIT, EVENT_RECORD, EVENT_RECORD_PER_THREAD ->
                detail == Detail.FULL || function.equals(MARK);
            case ADD_CONDITION, INSTANTIATE, DESTROY_GRAPH -> !release.recordsConditionalNodes();
            default -> true;
        };
        return wanted ? role : NONE;
    }

    @SuppressWarnings("EnumOrdinal") // a test compares the two lists
    int number() {
        return ordinal();
    }

    private String group() {
        return "role" + number();
    }
}
