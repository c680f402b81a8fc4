// Joins the host's names for kernels and variables to the device code.
#include <map>
#include <string>

#include "api.h"
#include "regions.h"
#include "report.h"

namespace sim {
namespace {

using SymbolsByName = std::map<std::string, const Symbol*>;
struct Modules : std::map<std::string, SymbolsByName> {};
struct SymbolsByHostAddress : std::map<const void*, const Symbol*> {};

struct FatBinary {
  u32 magic, version;
  const char* module_id;
};

// From LLVM 23 on, relocatable code does not register itself. It leaves these for a link step that does not run here.
struct OffloadEntry {
  uint64_t reserved;
  uint16_t version, language;
  u32 flags;
  void* address;
  const char* name;
  uint64_t size, alignment;
  void** managed_pointer;
};

const Symbol* named(void* module, const char* name) { return (*static_cast<SymbolsByName*>(module))[name]; }

}  // namespace

const Symbol* device_symbol(const void* host_address) { return forever<SymbolsByHostAddress>()[host_address]; }

const Symbol* module_symbol(const std::string& id, const char* name) {
  for (auto& [each, symbols] : forever<Modules>())
    if (const Symbol* symbol = id.empty() || id == each ? symbols[name] : nullptr)
      return forever<SymbolsByHostAddress>()[symbol] = symbol;
  return nullptr;
}

}  // namespace sim

extern "C" {
using namespace sim;

void __sim_register_module(const Module* module) {
  SymbolsByName& symbols = forever<Modules>()[module->id];
  for (const Symbol* each = module->symbols; each < module->symbols + module->symbol_count; each++) {
    symbols[each->name] = each;
    if (each->kind == Symbol::kVariable && each->size) add_region(each->address, each->size, Region::kVariable);
    if (each->kind == Symbol::kSharedVariable && each->size) add_shared_variable(*each);
  }
}

void* __hipRegisterFatBinary(const FatBinary* binary) {
  const auto module = forever<Modules>().find(binary->module_id);
  if (module == forever<Modules>().end())
    not_modelled("GPU code that was compiled for a real GPU; give `run` its sources, or let `simulate` build it");
  return &module->second;
}

void __hipUnregisterFatBinary(void*) {}

void __hipRegisterVar(void* module, const void* host_address, const char*, const char* name, ...) {
  // Every file that launches a template kernel registers it.
  if (const Symbol* symbol = named(module, name)) forever<SymbolsByHostAddress>()[host_address] = symbol;
}

void __hipRegisterFunction(void* module, const void* host_address, const char*, const char* name, ...) {
  __hipRegisterVar(module, host_address, nullptr, name);
}

// Host and device each reach a managed variable through a pointer of their own.
void __hipRegisterManagedVar(void* module, void** pointer, const void* initial, const char* name, size_t size, u32) {
  *pointer = memcpy(allocate(size, Region::kManaged), initial, size);
  if (const Symbol* symbol = named(module, name)) *static_cast<void**>(symbol->address) = *pointer;
  const Symbol* storage = new Symbol{name, *pointer, size, Symbol::kVariable, nullptr};
  forever<SymbolsByHostAddress>()[pointer] = forever<SymbolsByHostAddress>()[*pointer] = storage;
}

extern const OffloadEntry __start_llvm_offload_entries[] __attribute__((weak));
extern const OffloadEntry __stop_llvm_offload_entries[] __attribute__((weak));

// After the modules, whose priority is 101, and before the program's own constructors.
__attribute__((constructor(102))) static void register_offload_entries() {
  SymbolsByName all;
  for (const auto& [id, symbols] : forever<Modules>()) all.insert(symbols.begin(), symbols.end());
  for (const OffloadEntry* each = __start_llvm_offload_entries; each != __stop_llvm_offload_entries; each++) {
    if (each->managed_pointer)
      __hipRegisterManagedVar(&all, each->managed_pointer, each->address, each->name, each->size, each->alignment);
    else
      __hipRegisterVar(&all, each->address, nullptr, each->name);
  }
}

// A texture or surface reference is a device variable.
void __hipRegisterTexture(void* module, const void* host_address, const char*, const char* name, ...) {
  __hipRegisterVar(module, host_address, nullptr, name);
}
void __hipRegisterSurface(void* module, const void* host_address, const char*, const char* name, ...) {
  __hipRegisterVar(module, host_address, nullptr, name);
}

hipError_t hipGetSymbolAddress(void** address, const void* host_address) {
  ApiLock lock;
  const Symbol* symbol = device_symbol(host_address);
  return symbol ? answer(address, symbol->address) : fail(hipErrorInvalidSymbol);
}

hipError_t hipGetSymbolSize(size_t* size, const void* host_address) {
  ApiLock lock;
  const Symbol* symbol = device_symbol(host_address);
  return symbol ? answer(size, symbol->size) : fail(hipErrorInvalidSymbol);
}
}
