name: Test and build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-latest
    # The bundle needs a glibc as new as the one that built it, and the tests need Debian's Chromium.
    container: debian:12
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - name: Test, build and try the bundle
        run: sh .ci/run
      - name: Pack it, keeping its links
        run: tar -C dist -czf dist/Indelible-linux.tar.gz indelible
      - uses: actions/upload-artifact@v7
        with:
          name: Indelible-linux
          path: dist/Indelible-linux.tar.gz
          if-no-files-found: error

  windows:
    runs-on: windows-latest
    timeout-minutes: 60
    steps:
      - name: Keep the fixtures' line endings
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install
        run: |
          python -m pip install --constraint packaging/constraints.txt --editable ".[test,bundle]"
          choco install nsis --yes --no-progress
          echo 'C:\Program Files (x86)\NSIS' >>"$GITHUB_PATH"
      - name: Test
        run: python -m pytest --numprocesses auto @tests/portable.txt
        env:
          PYTHONUTF8: "1"
      - name: Build the installer
        run: |
          pyinstaller --noconfirm --log-level WARN packaging/indelible.spec
          python packaging/windows/installer.py dist/indelible dist/Indelible-Setup.exe
      - name: Install it, and export a game
        shell: pwsh
        run: |
          $PSNativeCommandUseErrorActionPreference = $true
          Start-Process dist\Indelible-Setup.exe /S -Wait
          $indelible = "$env:LOCALAPPDATA\Programs\Indelible\indelible-console.exe"
          & $indelible sample game.indelible --game quiet-year --turns 12
          & $indelible export game.indelible map.pdf
      - uses: actions/upload-artifact@v7
        with:
          name: Indelible-windows
          path: dist/Indelible-Setup.exe
          if-no-files-found: error

  macos:
    runs-on: macos-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install
        run: python -m pip install --constraint packaging/constraints.txt --editable ".[test]"
      - name: Test
        run: python -m pytest --numprocesses auto @tests/portable.txt
      - name: Build the disk image
        run: sh packaging/macos/build.sh
      - name: Mount it, look for the HEIC plugin, and export a game
        run: |
          hdiutil attach dist/Indelible.dmg -mountpoint image
          find image/Indelible.app -name libqmacheif.dylib | grep .
          image/Indelible.app/Contents/MacOS/indelible sample game.indelible --game quiet-year --turns 12
          image/Indelible.app/Contents/MacOS/indelible export game.indelible map.pdf
      - uses: actions/upload-artifact@v7
        with:
          name: Indelible-macos
          path: dist/Indelible.dmg
          if-no-files-found: error
