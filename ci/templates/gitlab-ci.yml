# Copy into .gitlab-ci.yml. The runner must give jobs its GPU: for the Docker executor, gpus = "all".
gpu-tests:
  # The devel images include CUPTI.
  image: nvidia/cuda:13.0.1-devel-ubuntu24.04
  tags: [gpu]
  # Containers don't share Warpgauge's lock files, so this keeps one job on the GPU at a time.
  resource_group: gpu
  variables:
    # A runner that has lost its GPU then fails the build, and doesn't skip the checks.
    WARPGAUGE_REQUIRED: "true"
  before_script:
    - apt-get update && apt-get install --yes --no-install-recommends openjdk-17-jdk-headless maven
  script:
    - mvn --batch-mode verify
  artifacts:
    when: always
    paths:
      - "**/target/warpgauge/"
    reports:
      junit: "**/target/surefire-reports/TEST-*.xml"

# Checks on compiled kernels need no GPU. Tag those tests "compiled".
compiled-kernels:
  # The devel images include cuobjdump and ptxas.
  image: nvidia/cuda:13.0.1-devel-ubuntu24.04
  variables:
    WARPGAUGE_REQUIRED: "true"
  before_script:
    - apt-get update && apt-get install --yes --no-install-recommends openjdk-17-jdk-headless maven
  script:
    - mvn --batch-mode test -Dgroups=compiled
  artifacts:
    when: always
    paths:
      - "**/target/warpgauge/"
