# Copy this file to .github/workflows/, and set the four values under `env`. See test-data-in-git.md.
name: Test data

on:
  pull_request:
  push:
    branches: [main]

env:
  FORMAT: "5427"
  DESTINATION: s3://BUCKET/tests
  AWS_REGION: us-east-1
  ROLE: arn:aws:iam::123456789012:role/fire-escape-submit

permissions:
  contents: read

# One run at a time for each branch, so that an older push cannot replace the uploads of a newer one.
concurrency: test-data-${{ github.ref }}

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm install --global --ignore-scripts ./.github/fire-escape.tgz
      - run: fire-escape check tests --strict --complete --format "$FORMAT"

  submit:
    if: github.event_name == 'push'
    needs: check
    runs-on: ubuntu-latest
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm install --global --ignore-scripts ./.github/fire-escape.tgz
      - uses: aws-actions/configure-aws-credentials@v5
        with:
          role-to-assume: ${{ env.ROLE }}
          aws-region: ${{ env.AWS_REGION }}
      - run: fire-escape submit tests "$DESTINATION" --force --delete
