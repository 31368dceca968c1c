"""One program per peer. Each prints the JSON of `localsvm train --json`, and leaves reading out of its times."""
