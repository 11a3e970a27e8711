#include "backend/cpu/echo/scout.hpp"

#include "backend/cpu/denormals.hpp"
#include "backend/cpu/echo/echoer.hpp"

namespace flambeau::cpu {
namespace {

template <class Real>
class ScoutIn final : public Scout {
 public:
  explicit ScoutIn(const backend::Pass& pass)
      : orbits_(std::size_t{1} << pass.program.echoing.batch_bits),
        code_(pass.program),
        flock_(pass, code_.walking, 1),
        echoer_(pass, code_, flock_) {}

  Hits walk() override {
    const FlushDenormals flush;
    flock_.start(batches_++ * orbits_, orbits_);
    while (!flock_.is_over()) flock_.step();
    return {flock_.all_hits(0), echoer_.turn_to(0)};
  }

  Report echo(std::size_t hit, const film::Tuning& tuning) override {
    const FlushDenormals flush;
    const film::Echo echo = echoer_.play(hit, tuning);
    const Samples samples = echoer_.samples();
    Report report{echo, echoer_.probing(), {}};
    report.places.resize(samples.count);
    for (std::size_t i = 0; i < samples.count; ++i) report.places[i] = {samples.columns[i], samples.rows[i]};
    return report;
  }

 private:
  std::size_t orbits_, batches_ = 0;
  EchoCode<Real> code_;
  Flock<Real> flock_;
  Echoer<Real> echoer_;
};

}  // namespace

std::unique_ptr<Scout> Scout::of(const backend::Pass& pass) {
  if (pass.run.precision == Precision::double_) return std::make_unique<ScoutIn<double>>(pass);
  return std::make_unique<ScoutIn<float>>(pass);
}

}  // namespace flambeau::cpu
