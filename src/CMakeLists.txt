# In order of dependency: a folder uses only those before it.
add_subdirectory(support)
add_subdirectory(recipe)
add_subdirectory(io)
add_subdirectory(image)
add_subdirectory(chart)
add_subdirectory(engine)
add_subdirectory(trace)
add_subdirectory(bench)
