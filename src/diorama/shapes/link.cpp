// Compiled into each program that links the module. It includes nothing, and so takes no time.
namespace dio {

void register_shapes();

[[maybe_unused]] static const bool shapes_registered = (register_shapes(), true);

}  // namespace dio
