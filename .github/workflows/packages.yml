name: Packages

on:
  push:
    tags: ['v*']
  workflow_dispatch:
    inputs:
      demo-folder:
        description: A folder of photos in the repository. With one, the demo variant is built as well.
        type: string

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      # Each is built on its own system, whose Node and add-ons it takes. LanceDB has no build for Intel Macs.
      matrix:
        include:
          - { runner: ubuntu-latest, name: linux-x64 }
          - { runner: windows-latest, name: windows-x64 }
          # Apple silicon runs nothing unsigned, and `-` is the signature that needs no certificate.
          - { runner: macos-latest, name: macos-arm64, options: -c.mac.identity=- }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 120
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      - run: npm run package -- ${{ matrix.options }}
      - if: inputs.demo-folder
        run: npm run package:demo -- "$FOLDER" ${{ matrix.options }}
        env:
          FOLDER: ${{ inputs.demo-folder }}
      - uses: actions/upload-artifact@v4
        with:
          name: hashlight-${{ matrix.name }}
          path: |
            release/hashlight-*
            release/demo/hashlight-*
            !**/*.blockmap
          if-no-files-found: error
          compression-level: 0
