# Publishes the web page. In the repository's settings, the source of Pages must be "GitHub Actions".
# Checked with actionlint, and not yet run.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --no-self-update --profile minimal --target wasm32-unknown-unknown
      - run: cargo page build target/page
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/page

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
