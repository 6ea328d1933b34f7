# Each part is a row of its own, so that one part's absence never stops the others or the host.
- insert:
    - id: gitkeel
      name: dsh-gitkeel

    - id: gitkeel-github
      name: dsh-gitkeel/github

    - id: gitkeel-review
      name: dsh-gitkeel/review

    # The host's PowerShell rows stay as they are: this one mounts `bash` beside them.
    - id: gitkeel-shell
      name: dsh-gitkeel/shell
      disabled: !!js process.platform !== 'win32'
