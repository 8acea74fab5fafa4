package example

import io.warpgauge.GpuSession
import io.warpgauge.assertj.GpuAssertions.assertThat
import io.warpgauge.suite.GpuSuite
import org.scalatest.exceptions.TestCanceledException
import org.scalatest.funsuite.AnyFunSuite

class KernelSuite extends AnyFunSuite {
  private val suite = GpuSuite.open(reason => new TestCanceledException(reason, 0))

  private def gpuTest(name: String)(body: GpuSession => Unit): Unit =
    test(name)(suite.runOnGpu[Throwable](s"$suiteId.$name", gpu => body(gpu)))

  /** ci/check-install raises this, and expects two of the tests to fail. */
  private val more = sys.env.getOrElse("MORE_LAUNCHES", "0").toInt

  gpuTest("passes") { gpu =>
    new Mine().launch(5)
    assertThat(gpu.profile()).kernel("mine").hasLaunchCount(5)
  }

  gpuTest("has a budget") { gpu =>
    new Mine().launch(1 + more)
    assertThat(gpu.profile()).hasLaunchCountAtMost(1)
  }

  gpuTest("has a baseline") { gpu =>
    new Mine().launch(5 + more)
    assertThat(gpu.profile()).matchesBaseline()
  }
}
