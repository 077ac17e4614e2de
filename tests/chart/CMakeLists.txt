chaosmap_test(chart SOURCES chart_test.cpp LIBRARIES chaosmap_chart)
