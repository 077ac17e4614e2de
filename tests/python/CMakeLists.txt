chaosmap_pytest(Python.PassesItsTests . ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python")
