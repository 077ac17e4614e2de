chaosmap_pytest(Toolchain.IsChosenWell choice_test.py ENVIRONMENT "CMAKE=${CMAKE_COMMAND}")
