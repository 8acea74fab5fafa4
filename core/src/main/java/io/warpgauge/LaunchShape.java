package io.warpgauge;

import io.warpgauge.internal.Internal;
import io.warpgauge.internal.text.Units;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * A kernel launch's dimensions and resources.
 *
 * <pre>{@code LaunchShape.ofBlock(256).withRegistersPerThread(32).withSharedBytes(0, 16_384)}</pre>
 */
public final class LaunchShape {
    private static final int NO_PREFERENCE = -1;

    private final List<Integer> grid;
    private final List<Integer> block;
    private final int registers;
    private final int staticShared;
    private final int dynamicShared;
    private final boolean optIn;
    private final int carveout;
    private final int local;
    private final int hash;

    private LaunchShape(
            List<Integer> grid,
            List<Integer> block,
            int registers,
            int staticShared,
            int dynamicShared,
            boolean optIn,
            int carveout,
            int local) {
        this.grid = grid;
        this.block = block;
        this.registers = registers;
        this.staticShared = staticShared;
        this.dynamicShared = dynamicShared;
        this.optIn = optIn;
        this.carveout = carveout;
        this.local = local;
        hash = ((grid.hashCode() * 31 + block.hashCode()) * 31 + registers) * 31 + staticShared + dynamicShared;
    }

    /** Returns one block of this many threads, which uses no registers and no shared memory. */
    public static LaunchShape ofBlock(int threads) {
        return ofBlock(threads, 1, 1);
    }

    /** Returns one block of these dimensions, which uses no registers and no shared memory. */
    public static LaunchShape ofBlock(int x, int y, int z) {
        List<Integer> block = dimensions("block", x, y, z);
        if ((double) x * y * z > Integer.MAX_VALUE) {
            throw new IllegalArgumentException("A block of " + block + " has too many threads to count");
        }
        return new LaunchShape(List.of(1, 1, 1), block, 0, 0, 0, false, NO_PREFERENCE, 0);
    }

    /** Returns a copy with a grid of so many blocks in each dimension. */
    public LaunchShape withGrid(int x, int y, int z) {
        return new LaunchShape(
                dimensions("grid", x, y, z), block, registers, staticShared, dynamicShared, optIn, carveout, local);
    }

    /** Returns a copy in which each thread uses so many registers. */
    public LaunchShape withRegistersPerThread(int count) {
        return new LaunchShape(
                grid,
                block,
                notNegative("Registers per thread", count),
                staticShared,
                dynamicShared,
                optIn,
                carveout,
                local);
    }

    /** Sets the shared memory that each block uses. */
    public LaunchShape withSharedBytes(int staticBytes, int dynamicBytes) {
        return new LaunchShape(
                grid,
                block,
                registers,
                notNegative("Static shared memory", staticBytes),
                notNegative("Dynamic shared memory", dynamicBytes),
                optIn,
                carveout,
                local);
    }

    /** Says whether the kernel has opted in to more than 48 KiB of shared memory for a block. */
    public LaunchShape withSharedMemoryOptIn(boolean optedIn) {
        return new LaunchShape(grid, block, registers, staticShared, dynamicShared, optedIn, carveout, local);
    }

    /** Sets the kernel's preferred shared memory carve-out, from 0 to 100. */
    public LaunchShape withCarveoutPercent(int percent) {
        if (percent < 0 || percent > 100) {
            throw new IllegalArgumentException("A carve-out must be from 0 to 100 percent, but was " + percent);
        }
        return new LaunchShape(grid, block, registers, staticShared, dynamicShared, optIn, percent, local);
    }

    /**
     * Sets the local memory of each thread, which holds its stack and spills. It doesn't limit occupancy.
     *
     * @hidden
     */
    @Internal
    public LaunchShape withLocalBytesPerThread(int bytes) {
        return new LaunchShape(
                grid,
                block,
                registers,
                staticShared,
                dynamicShared,
                optIn,
                carveout,
                notNegative("Local memory", bytes));
    }

    /** Returns the local memory of each thread. It is also 0 where a recording doesn't give it. */
    public int localBytesPerThread() {
        return local;
    }

    /** Returns the grid's x, y and z. */
    public List<Integer> grid() {
        return grid;
    }

    /** Returns the block's x, y and z. */
    public List<Integer> block() {
        return block;
    }

    /** Returns the product of the block's three dimensions. */
    public int threadsPerBlock() {
        return block.get(0) * block.get(1) * block.get(2);
    }

    /** Returns the registers that each thread uses. It is also 0 where a recording doesn't give them, as OpenCL's doesn't. */
    public int registersPerThread() {
        return registers;
    }

    /** Returns static shared memory. A Kineto trace has only the total, which is given as dynamic. */
    public int staticSharedBytes() {
        return staticShared;
    }

    /** Returns the shared memory that the launch asked for, for each block. */
    public int dynamicSharedBytes() {
        return dynamicShared;
    }

    /** Returns whether the kernel has opted in to more than 48 KiB of shared memory for a block. */
    public boolean hasSharedMemoryOptIn() {
        return optIn;
    }

    /** Returns the preferred carve-out, which is empty if the kernel left it to the driver. */
    public OptionalInt carveoutPercent() {
        return carveout == NO_PREFERENCE ? OptionalInt.empty() : OptionalInt.of(carveout);
    }

    private static List<Integer> dimensions(String what, int x, int y, int z) {
        List<Integer> dimensions = List.of(x, y, z);
        if (x < 1 || y < 1 || z < 1) {
            throw new IllegalArgumentException(
                    "Each dimension of a " + what + " must be at least 1, but they were " + dimensions);
        }
        return dimensions;
    }

    private static int notNegative(String what, int value) {
        if (value < 0) {
            throw new IllegalArgumentException(what + " must not be negative, but was " + value);
        }
        return value;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof LaunchShape that
                        && grid.equals(that.grid)
                        && block.equals(that.block)
                        && registers == that.registers
                        && staticShared == that.staticShared
                        && dynamicShared == that.dynamicShared
                        && optIn == that.optIn
                        && carveout == that.carveout
                        && local == that.local);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        return "grid " + grid + ", block " + block + ", " + (registers == 0 ? "" : registers + " registers, ")
                + Units.bytes((long) staticShared + dynamicShared) + " shared";
    }
}
