package io.warpgauge.samples;

import static io.warpgauge.samples.Cuda.check;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.bytedeco.cuda.global.cudart.cuModuleUnload;

import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.bytedeco.cuda.cudart.CUmod_st;

/** Pairs of kernels that do the same job, of which the second has one known fault. It needs a current context. */
public final class Zoo implements AutoCloseable {
    private static final int INPUT = 1 << 26;
    private static final int OUTPUT = 1 << 25;

    private final CUmod_st module = new CUmod_st();
    private final DeviceArray input = new DeviceArray(INPUT);
    private final DeviceArray links = new DeviceArray(OUTPUT);
    private final DeviceArray output = new DeviceArray(OUTPUT);
    private final Map<String, Kernel> kernels = new LinkedHashMap<>();

    public Zoo() throws IOException {
        Cuda.load("zoo.ptx", module);
        new Kernel(module, "zoo_fill")
                .over(1 << 18, 256)
                .with(0, input.address(), INPUT, 0)
                .launch();
        new Kernel(module, "zoo_link")
                .over(1 << 18, 256)
                .with(0, links.address(), OUTPUT, 0)
                .launch();
        try (InputStream table = requireNonNull(Zoo.class.getResourceAsStream("zoo.tsv"))) {
            new String(table.readAllBytes(), UTF_8)
                    .lines()
                    .skip(1)
                    .map(line -> line.split("\t", -1))
                    .forEach(cells -> {
                        IntUnaryOperator number = place -> Integer.parseInt(cells[place]);
                        kernels.put(
                                cells[0],
                                new Kernel(module, cells[0])
                                        .inGrid(
                                                number.applyAsInt(1),
                                                number.applyAsInt(2),
                                                number.applyAsInt(3),
                                                number.applyAsInt(4))
                                        .with(
                                                (cells[5].equals("links") ? links : input).address(),
                                                output.address(),
                                                number.applyAsInt(6),
                                                number.applyAsInt(7)));
                    });
        }
    }

    /** Returns the kernels' names, with each good one before its faulty twin. */
    public List<String> names() {
        return List.copyOf(kernels.keySet());
    }

    public Kernel kernel(String name) {
        return requireNonNull(kernels.get(name), name);
    }

    @Override
    public void close() {
        List.of(input, links, output).forEach(DeviceArray::close);
        check(cuModuleUnload(module));
    }
}
