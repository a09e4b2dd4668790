name: Pages

# Started by hand, so that pushing a fork never publishes it, or its solutions, by accident.
on:
  workflow_dispatch:
    inputs:
      solutions:
        description: Publish the solutions too
        type: boolean
        default: false

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: astral-sh/setup-uv@v7
      - uses: actions/setup-node@v6 # npm fetches the Python that the pages run
        with:
          node-version: 22
      - run: uv run --frozen --no-dev --extra site --extra figures course site ${{ !inputs.solutions && '--no-solutions' || '' }}
      - name: Publish nothing if the exercises would not run
        run: test -f _site/_static/course.zip
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _site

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
        uses: actions/deploy-pages@v5
