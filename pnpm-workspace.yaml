packages:
  - apps/*
  - packages/*
  - test

verifyDepsBeforeRun: install

allowBuilds:
  esbuild: false
  msgpackr-extract: false
  protobufjs: false

catalog:
  pino: ^10.4.0
  sharp: ^0.35.6
  undici: ^7.30.5
  zod: ^4.6.7

# The benchmark's peers must use the same sharp as Penstock.
overrides:
  "@11ty/eleventy-img>sharp": "catalog:"
