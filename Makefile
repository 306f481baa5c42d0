# Each target installs what it needs, through scripts/setup. The build itself is CMake's: see CMakePresets.json.
.PHONY: all demo examples test test-cpp test-docs test-api test-package portability package sanitize coverage fuzz lint format generate bench cliffs clean
.PHONY: pins worlds windows
.PHONY: python test-python bench-python
.PHONY: web playground test-web bench-web
.NOTPARALLEL:

all:
	@scripts/setup demo
	@scripts/build release solid2d

demo: all
	@demo/run.sh

examples:
	@scripts/setup demo
	@scripts/build release first_game platformer adventure survivor

test: test-cpp test-docs test-package test-python test-web test-api

test-cpp:
	@scripts/setup test
	@scripts/build test
	ctest --preset test

# Renews the expected results in tests/pins, after a change that is meant to alter them.
pins:
	@scripts/setup test
	@scripts/build test test_scene test_game
	SOLID2D_RENEW_PINS=1 build/tests/game/test_game --gtest_filter='Pins.*'
	SOLID2D_RENEW_PINS=1 build/tests/test_scene --gtest_filter='Pins.*'

# Plays and judges many more game-like worlds than the tests do. Those that go wrong become scenes in build/worlds.
FIRST ?= 0
COUNT ?= 100000
worlds:
	@scripts/setup test
	@scripts/build test play_games
	@mkdir -p build/worlds
	build/tests/game/play_games $(FIRST) $(COUNT) build/worlds

test-docs:
	@scripts/setup test
	python3 -m unittest discover --start-directory tests/scripts
	python3 scripts/check_docs.py

test-api: web
	@scripts/setup generate
	python3 scripts/generate.py check
	python3 -m unittest discover --start-directory tests/api

test-package: package
	@scripts/setup test
	tests/package/run

# After a change to an enum or a plain struct of include/solid2d, or to the Python bindings.
generate:
	@scripts/setup generate python
	python3 scripts/generate.py
	scripts/python stubs

python:
	@scripts/setup python
	@scripts/python install

# The command is there to compare frames with.
test-python: all python
	build/python/bin/python -m pytest --quiet
	scripts/python installs

bench-python: python
	build/python/bin/python bench/python_walkers.py --json build/bench.json

# make portability ONLY="arm64 windows" tries some of the builds in tests/portability/run.
portability:
	@scripts/setup cross windows
	@scripts/build test replay_scenes solid2d
	tests/portability/run $(ONLY)
	python3 tests/portability/check_vectorised.py

# The Windows part of `make portability`, with the tests that it has no time for.
windows:
	@scripts/setup windows
	@scripts/build test replay_scenes solid2d
	tests/portability/run windows-full

package: all
	@scripts/setup package
	cpack --config build/CPackConfig.cmake -B build/package

sanitize:
	@scripts/setup test
	@scripts/build sanitize
	ctest --preset sanitize

coverage:
	@scripts/setup coverage
	@scripts/build coverage
	ctest --test-dir build/coverage --parallel 2 --output-on-failure
	gcovr --filter src/ --branches --exclude-throw-branches --print-summary build/coverage

# make fuzz ONLY="tiled scene" SECONDS_EACH=60 runs less than five minutes of each fuzzer.
fuzz:
	@scripts/setup fuzz
	@scripts/build fuzz
	fuzz/run $(ONLY)

lint:
	@scripts/setup lint
	scripts/lint

format:
	@scripts/setup lint
	scripts/lint --format

# make bench ONLY="crowd rays" runs some workloads, and make cliffs ONLY=props some cliffs.
bench:
	@scripts/setup bench
	@scripts/build bench
	build/solid2d_bench $(ONLY) --json build/bench.json
	$(if $(ONLY),,@$(MAKE) --no-print-directory bench-python bench-web)
	@python3 bench/report.py

cliffs:
	@scripts/setup bench
	@scripts/build bench
	build/solid2d_bench cliffs $(ONLY)

# Where the system has no Node of its own that is new enough, scripts/setup puts one here.
web playground test-web test-api bench-web: export PATH := $(CURDIR)/build/tools/node/bin:$(PATH)

web:
	@scripts/setup web
	web/build
	web/build_site

playground: web
	node_modules/.bin/vite preview --outDir build/site --host 127.0.0.1

test-web: all web
	@scripts/setup bundlers engines
	node --test --test-reporter spec --test-concurrency 2 web/tests/*.test.js

bench-web: web
	@scripts/setup browser
	node web/bench/run.js $(ONLY)

clean:
	rm -rf build dist
