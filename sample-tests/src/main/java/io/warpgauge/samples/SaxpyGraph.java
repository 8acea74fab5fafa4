package io.warpgauge.samples;

import static io.warpgauge.samples.Cuda.check;
import static org.bytedeco.cuda.global.cudart.CU_STREAM_CAPTURE_MODE_GLOBAL;
import static org.bytedeco.cuda.global.cudart.CU_STREAM_DEFAULT;
import static org.bytedeco.cuda.global.cudart.cuGraphDestroy;
import static org.bytedeco.cuda.global.cudart.cuGraphExecDestroy;
import static org.bytedeco.cuda.global.cudart.cuGraphInstantiate;
import static org.bytedeco.cuda.global.cudart.cuGraphLaunch;
import static org.bytedeco.cuda.global.cudart.cuStreamBeginCapture;
import static org.bytedeco.cuda.global.cudart.cuStreamCreate;
import static org.bytedeco.cuda.global.cudart.cuStreamDestroy;
import static org.bytedeco.cuda.global.cudart.cuStreamEndCapture;

import org.bytedeco.cuda.cudart.CUgraphExec_st;
import org.bytedeco.cuda.cudart.CUgraph_st;
import org.bytedeco.cuda.cudart.CUstream_st;

/** Several saxpy launches, captured once as a CUDA graph and replayed with one call. */
public final class SaxpyGraph implements AutoCloseable {
    private final CUstream_st stream = new CUstream_st();
    private final CUgraphExec_st executable = new CUgraphExec_st();

    public SaxpyGraph(Saxpy saxpy, int nodes) {
        check(cuStreamCreate(stream, CU_STREAM_DEFAULT));
        CUgraph_st graph = new CUgraph_st();
        check(cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_GLOBAL));
        saxpy.launchOn(stream, nodes);
        check(cuStreamEndCapture(stream, graph));
        check(cuGraphInstantiate(executable, graph, 0));
        check(cuGraphDestroy(graph));
    }

    public void launch() {
        check(cuGraphLaunch(executable, stream));
    }

    @Override
    public void close() {
        check(cuGraphExecDestroy(executable));
        check(cuStreamDestroy(stream));
    }
}
