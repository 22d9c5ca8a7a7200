name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: Linux, with lint and the slow tests
            os: ubuntu-latest
            options: -Plint
          - name: macOS, with the slow tests
            os: macos-latest
            options: ''
          # The other tests build their repositories with sh and read POSIX permissions.
          - name: Windows, only the tests that need no shell
            os: windows-latest
            options: -Dtest=gitagent/host/*Test -Dsurefire.failIfNoSpecifiedTests=false
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - name: Build and test
        shell: bash
        env:
          OPTIONS: ${{ matrix.options }}
        run: |
          read -ra options <<<"$OPTIONS"
          mvn -B -ntp -DexcludedGroups=none "${options[@]}" verify
