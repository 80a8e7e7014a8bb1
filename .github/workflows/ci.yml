name: CI
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  nox:
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        session: [package, conformance(numpy), conformance(torch)]
        include:
          - {os: ubuntu-latest, session: lint}
          - {os: ubuntu-latest, session: types}
          - {os: ubuntu-latest, session: tests}
          - {os: ubuntu-latest, session: slow}
          - {os: ubuntu-latest, session: lowest}
          - {os: ubuntu-latest, session: specs}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pipx run nox -s "${{ matrix.session }}"
      - if: always() && startsWith(matrix.session, 'conformance')
        run: cat opconform-report/*/summary.md >> "$GITHUB_STEP_SUMMARY"
      - if: always() && startsWith(matrix.session, 'conformance')
        uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.session }}-${{ matrix.os }}
          path: opconform-report
