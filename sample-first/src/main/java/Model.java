/** The code under test. Each step launches one kernel from two places. */
final class Model {
    private final Kernel kernel = new Kernel();

    void step() {
        encode();
        decode();
    }

    private void encode() {
        kernel.launch(400_000);
    }

    private void decode() {
        kernel.launch(100_000);
    }
}
