// Compiled into each program that links the module. It includes nothing, and so takes no time.
namespace dio {

void register_gpu_types();  // NOLINT(readability-redundant-declaration)

[[maybe_unused]] static const bool gpu_types_registered = (register_gpu_types(), true);

}  // namespace dio
