# The hooks run the tools of the active environment: pip install -e ".[all,test,lint]"
repos:
  - repo: local
    hooks:
      - id: ruff-check
        name: ruff check
        entry: ruff check --fix --force-exclude
        language: system
        types_or: [python, pyi]
        require_serial: true
      - id: ruff-format
        name: ruff format
        entry: ruff format --force-exclude
        language: system
        types_or: [python, pyi]
        require_serial: true
      - id: mypy
        name: mypy
        entry: mypy
        language: system
        files: ^(src|proofs)/.*\.pyi?$
        pass_filenames: false
      - id: conflict-markers
        name: no merge conflict markers
        entry: "^(<{7}|>{7}) "
        language: pygrep
        types: [text]
