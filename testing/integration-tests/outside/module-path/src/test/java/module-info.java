open module example {
    requires io.warpgauge.assertions;
    requires io.warpgauge.collector;
    requires io.warpgauge.core;
    requires io.warpgauge.junit;
    requires org.assertj.core;
    requires org.bytedeco.cuda;
    requires org.junit.jupiter.api;
}
