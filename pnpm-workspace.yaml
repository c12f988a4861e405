packages:
  - packages/*
  - test/libraries
# npm can work in a hoisted tree too, so a stray `npm install` does no harm.
nodeLinker: hoisted
ignoredBuiltDependencies:
  - '@parcel/watcher'
  - unrs-resolver
