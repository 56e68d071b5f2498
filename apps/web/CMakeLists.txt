# The engine as WebAssembly. studio/src/site has the worker that loads it.
add_executable(hogback_web engine.cpp)
set_target_properties(hogback_web PROPERTIES OUTPUT_NAME engine LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/memory.js)
target_link_libraries(hogback_web PRIVATE hogback_session nlohmann_json::nlohmann_json embind)
# One build serves with threads and without: its memory is always shared, and it starts as many as it is told.
target_link_options(hogback_web PRIVATE -O1 -g0 --no-entry -sMODULARIZE -sEXPORT_NAME=loadEngine -sENVIRONMENT=web,worker
                    -sASSERTIONS=0 -sDYNAMIC_EXECUTION=0 -sEXPORTED_RUNTIME_METHODS=FS -sFORCE_FILESYSTEM
                    -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=32MB -sMAXIMUM_MEMORY=4GB -Wno-pthreads-mem-growth
                    -sSTACK_SIZE=4MB -sDEFAULT_PTHREAD_STACK_SIZE=1MB "-sPTHREAD_POOL_SIZE=Module.threads-1"
                    --js-library ${CMAKE_CURRENT_SOURCE_DIR}/memory.js)
