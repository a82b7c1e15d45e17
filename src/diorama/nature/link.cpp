// Compiled into each program that links the module. It includes nothing, and so takes no time.
namespace dio {

void register_nature();  // NOLINT(readability-redundant-declaration)

[[maybe_unused]] static const bool nature_registered = (register_nature(), true);

}  // namespace dio
