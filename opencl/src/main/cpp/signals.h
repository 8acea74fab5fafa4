// Runtimes for CPUs take the JVM's signals as they start. The recorder starts them in JVMs that may never use them, so
// it gives the signals back.
#pragma once

#include <array>
#include <csignal>

namespace warpgauge::opencl::signals {

// Restores, as it ends, the handlers that were in place as it began.
class Keeper {
  public:
    Keeper();
    ~Keeper();
    Keeper(const Keeper&) = delete;
    Keeper& operator=(const Keeper&) = delete;

  private:
    std::array<struct sigaction, NSIG> before{};
};

// Gives a runtime the handler that lets its kernels divide by zero, which it would have had all along without us.
void beforeFirstKernel() noexcept;

}  // namespace warpgauge::opencl::signals
