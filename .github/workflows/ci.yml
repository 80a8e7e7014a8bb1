name: CI
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  nox:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        session: [lint, types, tests, lowest, specs, package, conformance(numpy), conformance(torch)]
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
          name: ${{ matrix.session }}
          path: opconform-report
