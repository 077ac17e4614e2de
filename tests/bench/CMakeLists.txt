chaosmap_test(bench SOURCES bench_test.cpp LIBRARIES chaosmap_bench chaosmap_baselines)
