sandtable_add_library(sim USES sandtable::motion sandtable::physics HIDES ${CMAKE_DL_LIBS})
