extension(best_response)
extension(strategy)
extension(sweeper sweep_avx512.c sweep_avx2.c sweep_portable.c)
extension(walker)
