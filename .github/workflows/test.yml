name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
    inputs:
      slow:
        description: Also run the slow tests
        type: boolean

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    env:
      # AppArmor keeps the runner's own MySQL out of the tests' directories.
      CARTWHEEL_SERVER_SOURCES: conda,apt
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - name: Install Maven 3.10
        working-directory: ${{ runner.temp }}
        run: |
          mvn -B -q dependency:copy -Dartifact=org.apache.maven:apache-maven:3.10.3:tar.gz:bin -DoutputDirectory="$PWD"
          tar -xzf apache-maven-3.10.3-bin.tar.gz
          echo "$PWD/apache-maven-3.10.3/bin" >> "$GITHUB_PATH"
      - run: ./cartwheel test ${{ inputs.slow && '-Pslow' || '' }}
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: logs
          path: |
            **/target/surefire-reports
            **/target/*-logs
