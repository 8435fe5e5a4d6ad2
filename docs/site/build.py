"""Another way to say beat-the-baseline-site FOLDER."""

from lib.commands.site.__main__ import main

if __name__ == "__main__":
    raise SystemExit(main())
