#include "backend/cpu/echo/scout.hpp"

#include <array>
#include <utility>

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
        echoers_{{{pass, code_, flock_, false}, {pass, code_, flock_, true}}} {}

  Hits walk() override {
    const FlushDenormals flush;
    flock_.start(batches_++ * orbits_, orbits_);
    while (!flock_.is_over()) flock_.step({});
    for (Echoer<Real>& echoer : echoers_) echoer.turn_to(0);
    return {flock_.all_hits(0), flock_.hits(0).size()};
  }

  std::vector<Report> echo(std::span<const std::size_t> hits, const film::Tuning& tuning) override {
    const FlushDenormals flush;
    Echoer<Real>& echoer = echoers_[tuning.keeps_quadrant];
    std::vector<film::Hit> chosen;
    for (const std::size_t hit : hits) chosen.push_back(flock_.hits(0)[hit]);
    std::vector<Report> reports;
    for (std::size_t i = 0; i < chosen.size(); ++i) {
      const Theme& theme = echoer.play(chosen, i, tuning);
      const Samples samples = echoer.samples();
      std::vector<Place> places(samples.count);
      for (std::size_t k = 0; k < samples.count; ++k) places[k] = {samples.columns[k], samples.rows[k]};
      reports.push_back({theme.echo, theme.probing, std::move(places)});
    }
    return reports;
  }

 private:
  std::size_t orbits_, batches_ = 0;
  EchoCode<Real> code_;
  Flock<Real> flock_;
  std::array<Echoer<Real>, 2> echoers_;  ///< By whether they keep quadrants.
};

}  // namespace

std::unique_ptr<Scout> Scout::of(const backend::Pass& pass) {
  if (pass.run.precision == Precision::double_) return std::make_unique<ScoutIn<double>>(pass);
  return std::make_unique<ScoutIn<float>>(pass);
}

}  // namespace flambeau::cpu
