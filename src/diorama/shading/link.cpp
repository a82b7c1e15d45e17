// Compiled into each program that links the module. It includes nothing, and so takes no time.
namespace dio {

void register_shading();  // NOLINT(readability-redundant-declaration)

[[maybe_unused]] static const bool shading_registered = (register_shading(), true);

}  // namespace dio
