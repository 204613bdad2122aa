version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - durationcheck
    - errorlint
    - exhaustive
    - gocognit
    - gocritic
    - intrange
    - modernize
    - nilerr
    - noctx
    - nolintlint
    - predeclared
    - revive
    - rowserrcheck
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    errcheck:
      # Clean-up after a read, and messages to the terminal.
      exclude-functions:
        - (*database/sql.Rows).Close
        - (io.Closer).Close
        - (net.Listener).Close
        - os.Remove
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    gocognit:
      min-complexity: 30
  exclusions:
    rules:
      # Rules pick a few of many verbs or cards, and the conformance suite plays them all.
      - {path: ^games/, linters: [exhaustive]}
formatters:
  enable:
    - gofmt
    - goimports
    - gci
  settings:
    gci:
      sections: [standard, default, localmodule]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
