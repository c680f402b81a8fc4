// hipRAND's host calls, on the engines in rocRAND's headers.
#include <hiprand/hiprand.h>
#include <rocrand/rocrand_normal.h>

#include <array>
#include <memory>
#include <random>

#include "model.h"

namespace sim::library {

namespace roc = rocrand_device::detail;
using Mrg = rocrand_device::mrg32k3a_engine;

// The bits from which one number, or a pair of normal ones, is made.
using Draw = std::array<unsigned, 4>;

struct Source {
  virtual ~Source() = default;
  virtual Draw draw(int words) = 0;
};

template <class Engine>
Draw draw_from(Engine& engine, int words) {
  Draw bits = {};
  return std::generate_n(bits.begin(), words, std::ref(engine)), bits;
}

template <class Engine>
struct Sequential : Source {
  explicit Sequential(const Engine& engine) : engine(engine) {}
  Draw draw(int words) override { return draw_from(engine, words); }
  Engine engine;
};

// rocRAND's threads take turns, each with a subsequence of its own.
template <class Engine>
struct Interleaved : Source {
  static constexpr size_t kThreads = 512 * 256;
  Interleaved(uint64_t seed, uint64_t offset) : seed(seed), offset(offset) {}

  Draw draw(int words) override {
    const size_t turn = drawn++ % kThreads, thread = (offset + turn) % kThreads;
    if (turn == engines.size()) {
      // One jump from its neighbour is much cheaper than all the way from the seed.
      if (turn == 0 || thread == 0) unused = Engine(seed, thread, offset / kThreads + (turn > 0));
      engines.push_back(unused), unused.discard_subsequence(1);
    }
    return draw_from(engines[turn], words);
  }

  uint64_t seed, offset, drawn = 0;
  Engine unused;
  std::vector<Engine> engines;
};

struct Generator {
  int type;
  bool is_on_host;
  uint64_t seed = 0, offset = 0;
  hipStream_t stream = nullptr;
  std::shared_ptr<Source> source;  // Null until the first use of these settings.

  bool is_twister() const { return type == HIPRAND_RNG_PSEUDO_MTGP32 || type == HIPRAND_RNG_PSEUDO_MT19937; }
  bool is_mrg() const { return type == HIPRAND_RNG_PSEUDO_MRG32K3A; }

  Source* fresh_source() const {
    using Philox = rocrand_device::philox4x32_10_engine;
    std::seed_seq halves = {seed, seed >> 32};
    if (is_twister()) return new Sequential(std::mt19937(halves));
    if (is_mrg()) return new Interleaved<Mrg>(seed, offset);
    if (type == HIPRAND_RNG_PSEUDO_PHILOX4_32_10) return new Sequential(Philox(seed, 0, offset));
    return new Interleaved<rocrand_device::xorwow_engine>(seed, offset);
  }
};

#define SIM_REQUIRE_GENERATOR() SIM_REFUSE_UNLESS(HIPRAND_STATUS_NOT_INITIALIZED, generator != nullptr)

template <bool is_on_host>
Status create_generator(Generator** made, int type) {
  if (type >= HIPRAND_RNG_QUASI_DEFAULT && type <= HIPRAND_RNG_QUASI_SCRAMBLED_SOBOL64) stop_at_unmodelled("with a Sobol generator");
  SIM_REFUSE_UNLESS(HIPRAND_STATUS_TYPE_ERROR, made && type >= HIPRAND_RNG_PSEUDO_DEFAULT && type <= HIPRAND_RNG_PSEUDO_PHILOX4_32_10);
  return *made = new Generator{type, is_on_host}, kSuccess;
}

Status destroy_generator(Generator* generator) {
  SIM_REQUIRE_GENERATOR();
  return delete generator, kSuccess;
}

Status set_seed(Generator* generator, uint64_t seed) {
  SIM_REQUIRE_GENERATOR();
  return generator->seed = seed, generator->source = nullptr, kSuccess;
}

Status set_offset(Generator* generator, uint64_t offset) {
  SIM_REQUIRE_GENERATOR();
  SIM_REFUSE_UNLESS(HIPRAND_STATUS_TYPE_ERROR, !generator->is_twister());
  return generator->offset = offset, generator->source = nullptr, kSuccess;
}

Status set_ordering(Generator* generator, int ordering) {
  SIM_REQUIRE_GENERATOR();
  SIM_REFUSE_UNLESS(HIPRAND_STATUS_OUT_OF_RANGE, ordering >= HIPRAND_ORDERING_PSEUDO_BEST && ordering <= HIPRAND_ORDERING_PSEUDO_DYNAMIC);
  return generator->source = nullptr, kSuccess;
}

Status set_stream(Generator* generator, hipStream_t stream) {
  SIM_REQUIRE_GENERATOR();
  return generator->stream = stream, kSuccess;
}

// Each call of `next` gives an array of one or two numbers.
template <class T, class Next>
Status generate(Generator* generator, T* out, size_t n, Next next) {
  SIM_REQUIRE_GENERATOR();
  if (!generator->source) generator->source.reset(generator->fresh_source());
  const auto work = [=, settings = *generator] {
    on_device("the output", out, settings.is_on_host ? 0 : n);
    for (size_t done = 0; done < n;)
      for (T value : next(*settings.source, settings.is_mrg()))
        if (done < n) out[done++] = value;
  };
  return enqueue(generator->stream, work) ? kSuccess : HIPRAND_STATUS_LAUNCH_FAILURE;
}

unsigned next_word(Source& source, bool is_mrg) {
  const unsigned bits = source.draw(1)[0];
  return is_mrg ? roc::mrg_uniform_distribution_uint<Mrg>(bits) : bits;
}

Status words(Generator* generator, unsigned* out, size_t n) {
  return generate(generator, out, n, [](Source& source, bool is_mrg) { return std::array{next_word(source, is_mrg)}; });
}

Status long_words(Generator* generator) {
  SIM_REQUIRE_GENERATOR();
  return refused(HIPRAND_STATUS_TYPE_ERROR, "this generator has no 64-bit numbers");
}

Status generate_seeds(Generator* generator) { return words(generator, nullptr, 0); }

template <class T>
Status uniform(Generator* generator, T* out, size_t n) {
  return generate(generator, out, n, [](Source& source, bool is_mrg) -> std::array<T, 1> {
    const Draw bits = source.draw(is_mrg ? 1 : sizeof(T) / 4);
    if constexpr (sizeof(T) == 4) return {is_mrg ? roc::mrg_uniform_distribution<Mrg>(bits[0]) : roc::uniform_distribution(bits[0])};
    else return {is_mrg ? roc::mrg_uniform_distribution_double<Mrg>(bits[0]) : roc::uniform_distribution_double(bits[0], bits[1])};
  });
}

template <class T, bool is_logarithm>
Status normal(Generator* generator, T* out, size_t n, T mean, T deviation) {
  return generate(generator, out, n, [=](Source& source, bool is_mrg) {
    const auto [a, b, c, d] = source.draw(is_mrg ? 2 : sizeof(T) / 2);
    std::array<T, 2> values;
    const auto take = [&](auto pair) { values = {mean + pair.x * deviation, mean + pair.y * deviation}; };
    if constexpr (sizeof(T) == 4) take(is_mrg ? roc::mrg_box_muller<Mrg>(a, b) : roc::box_muller(a, b));
    else take(is_mrg ? roc::mrg_box_muller_double<Mrg>(a, b) : roc::box_muller_double(make_uint4(a, b, c, d)));
    return is_logarithm ? std::array{std::exp(values[0]), std::exp(values[1])} : values;
  });
}

Status poisson(Generator* generator, unsigned* out, size_t n, double lambda) {
  struct Words {
    using result_type = unsigned;
    static constexpr unsigned min() { return 0; }
    static constexpr unsigned max() { return ~0u; }
    unsigned operator()() { return next_word(source, is_mrg); }
    Source& source;
    bool is_mrg;
  };
  SIM_REQUIRE_GENERATOR();
  SIM_REFUSE_UNLESS(HIPRAND_STATUS_OUT_OF_RANGE, lambda > 0);
  return generate(generator, out, n, [=](Source& source, bool is_mrg) {
    Words words = {source, is_mrg};
    return std::array{std::poisson_distribution<unsigned>(lambda)(words)};
  });
}

SIM_PROVIDES(generators) {
  provide("CreateGenerator CreateGeneratorHost DestroyGenerator", create_generator<false>, create_generator<true>, destroy_generator);
  provide("SetPseudoRandomGeneratorSeed SetGeneratorOffset SetGeneratorOrdering SetStream", set_seed, set_offset, set_ordering, set_stream);
  provide("Generate GenerateLongLong GenerateSeeds GeneratePoisson", words, long_words, generate_seeds, poisson);
  provide("GenerateUniform GenerateUniformDouble", SIM_REALS(uniform));
  provide("GenerateNormal GenerateNormalDouble", SIM_REALS(normal, false));
  provide("GenerateLogNormal GenerateLogNormalDouble", SIM_REALS(normal, true));
}

SIM_FIND_FUNCTION(const char* name) { return provided(name + strlen("hiprand")); }

}  // namespace sim::library
