# Shows acmotion's warnings on the lines of a pull request. Save it as .github/workflows/audit.yml,
# set CONTENT below, and give the repository a variable ACMOTION_GIT with the URL of acmotion's source.
name: Audit

on: pull_request

permissions:
  contents: read

env:
  CONTENT: Database
  ACMOTION_GIT: ${{ vars.ACMOTION_GIT }}

jobs:
  audit:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
      - id: source
        run: |
          commit=$(git ls-remote --exit-code "$ACMOTION_GIT" HEAD)
          echo "commit=${commit::40}" >>"$GITHUB_OUTPUT"
      - id: cache
        uses: actions/cache@v4
        with:
          path: ~/.cargo/bin/acmotion
          key: acmotion-${{ steps.source.outputs.commit }}
      - if: steps.cache.outputs.cache-hit != 'true'
        run: cargo install --locked --no-default-features --git "$ACMOTION_GIT" acmotion-cli
      - name: Audit the changed files, with the others as their base
        run: |
          mapfile -d '' changed < <(git diff -z --name-only --diff-filter=d HEAD^ HEAD -- \
            ":(icase)$CONTENT/*.sql" ":(icase)$CONTENT/*.json")
          if [ "${#changed[@]}" -gt 0 ]; then
            acmotion audit --no-dat --github --base "$CONTENT" -- "${changed[@]}"
          fi
