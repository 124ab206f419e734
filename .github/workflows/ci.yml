name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      # With micromamba, the script takes current Khronos tools and lavapipe from conda-forge.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run

  # Only this job meets Apple's compiler and a Metal device.
  macos:
    runs-on: macos-15
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - run: go build -o spv2metal ./cmd/spv2metal
      - run: ./spv2metal info --device metal
      - name: Compile every golden file with Apple's compiler, at the version that it claims
        run: ./spv2metal check --device metal testdata/shaders/*.metal
      - name: Verify on the Metal device
        if: ${{ !cancelled() }}
        run: ./spv2metal verify --device metal testdata/shaders/*.spv
        env:
          MTL_DEBUG_LAYER: 1
