# Copy to .github/workflows/gpu-tests.yml. The runner needs the NVIDIA driver, CUPTI and Maven.
name: GPU tests

on:
  push:
    branches: [main]
  # On a public repository, require approval before a fork's code runs on your own machine.
  pull_request:

permissions:
  contents: read

jobs:
  gpu-tests:
    runs-on: [self-hosted, linux, gpu]
    timeout-minutes: 60
    env:
      # A runner that has lost its GPU then fails the build, and doesn't skip the checks.
      WARPGAUGE_REQUIRED: "true"
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "17"
          cache: maven
      - run: mvn --batch-mode verify
      - name: Keep the profiles
        if: always()
        uses: actions/upload-artifact@v4
        with:
          name: warpgauge-profiles
          path: "**/target/warpgauge/"

  # Checks on compiled kernels need no GPU. Tag those tests "compiled".
  compiled-kernels:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      WARPGAUGE_REQUIRED: "true"
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "17"
          cache: maven
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: |
          micromamba create --yes --prefix "$RUNNER_TEMP/cuda" --override-channels --channel conda-forge \
            cuda-cuobjdump=13.1 cuda-nvcc-tools=13.1
      - run: mvn --batch-mode test -Dgroups=compiled "-Dwarpgauge.cudaTools=$RUNNER_TEMP/cuda"
      - name: Keep the report
        if: always()
        uses: actions/upload-artifact@v4
        with:
          name: warpgauge-compiled-kernels
          path: "**/target/warpgauge/"
