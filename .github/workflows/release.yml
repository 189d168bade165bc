# docs/contributing/releasing.md lists the secrets and variables. Each is optional.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup toolchain install 1.95 --component clippy,rustfmt && rustup default 1.95
      - name: Check that the tag is the workspace's version
        run: grep -qx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: .ci/run

  bundle:
    needs: test
    strategy:
      matrix:
        # The oldest Linux gives binaries that run on the most.
        os: [ubuntu-22.04, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95

      - name: Install what an AppImage needs
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes librsvg2-dev libfuse2 patchelf xdg-utils

      - name: Import the Windows certificate, if there is one
        if: runner.os == 'Windows'
        shell: pwsh
        env:
          CERTIFICATE: ${{ secrets.WINDOWS_CERTIFICATE }}
          PASSWORD: ${{ secrets.WINDOWS_CERTIFICATE_PASSWORD }}
        run: |
          if ($env:CERTIFICATE) {
            $file = Join-Path $env:RUNNER_TEMP certificate.pfx
            [IO.File]::WriteAllBytes($file, [Convert]::FromBase64String($env:CERTIFICATE))
            $password = ConvertTo-SecureString $env:PASSWORD -AsPlainText -Force
            $imported = Import-PfxCertificate $file Cert:\CurrentUser\My -Password $password
            Remove-Item $file
            "THUMBPRINT=$($imported.Thumbprint)" >> $env:GITHUB_ENV
          }

      - name: Build the installers
        env:
          UPDATE_KEY: ${{ vars.UPDATE_PUBLIC_KEY }}
          UPDATE_ENDPOINT: ${{ vars.UPDATE_ENDPOINT || format('{0}/{1}/releases/latest/download/latest.json', github.server_url, github.repository) }}
          TAURI_SIGNING_PRIVATE_KEY: ${{ secrets.UPDATE_PRIVATE_KEY }}
          TAURI_SIGNING_PRIVATE_KEY_PASSWORD: ${{ secrets.UPDATE_PRIVATE_KEY_PASSWORD }}
          APPLE_CERTIFICATE: ${{ secrets.APPLE_CERTIFICATE }}
          APPLE_CERTIFICATE_PASSWORD: ${{ secrets.APPLE_CERTIFICATE_PASSWORD }}
          APPLE_SIGNING_IDENTITY: ${{ secrets.APPLE_SIGNING_IDENTITY }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_PASSWORD: ${{ secrets.APPLE_PASSWORD }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
        run: |
          # Tauri takes an empty variable for a broken certificate.
          for name in "${!APPLE_@}"; do [ -n "${!name}" ] || unset "$name"; done
          flags=()
          [ -z "$UPDATE_KEY" ] || flags+=(--update-key "$UPDATE_KEY" --update-endpoint "$UPDATE_ENDPOINT")
          [ -z "${THUMBPRINT:-}" ] || flags+=(--certificate "$THUMBPRINT")
          cargo xtask bundle "${flags[@]}"

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: target/installers
          if-no-files-found: error

  publish:
    needs: bundle
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - uses: actions/download-artifact@v4
        with:
          path: installers
          merge-multiple: true
      - name: Take the notes from the tag
        run: |
          git fetch --force origin "$GITHUB_REF:$GITHUB_REF"
          git tag --list --format='%(contents:subject)%0a%0a%(contents:body)' "$GITHUB_REF_NAME" > notes.txt
      - name: Write the update manifest
        if: vars.UPDATE_PUBLIC_KEY != ''
        run: |
          cargo xtask manifest installers --notes="$(cat notes.txt)" \
            --base-url "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME"
      - run: gh release create "$GITHUB_REF_NAME" installers/* --verify-tag --notes-file notes.txt
