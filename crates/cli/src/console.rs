//! Terminal output: data and reports on standard output, messages and progress on standard error.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use lexsmith_task::{Activity, Diagnostic, Event, Language, Level, Message, TaskContext};
use serde::Serialize;
use serde_json::json;

#[derive(Clone, Copy, clap::Args)]
pub struct ConsoleArgs {
    #[arg(long, global = true, display_order = 900)]
    json: bool,
    #[arg(
        short,
        long,
        global = true,
        conflicts_with = "verbose",
        display_order = 901
    )]
    quiet: bool,
    #[arg(short, long, global = true, display_order = 902)]
    verbose: bool,
    #[arg(long, global = true, value_name = "LANG", display_order = 903)]
    lang: Option<Language>,
}

#[derive(Message)]
#[message(prefix = "cli")]
enum ConsoleLabel {
    ErrorPrefix,
    WarningPrefix,
    TimeRemaining,
}

/// Renders the events and the report of one command.
pub struct Console {
    renderer: Arc<EventRenderer>,
    context: TaskContext,
}

/// The state that the console shares with the observer of its context.
struct EventRenderer {
    args: ConsoleArgs,
    language: Language,
    is_progress_hidden: AtomicBool,
    has_training_started: AtomicBool,
    progress_bar: Mutex<Option<(Activity, ProgressBar)>>,
}

/// Returns the language of the user's locale, or English if it has no catalog.
pub fn detect_language() -> Language {
    let language = sys_locale::get_locale().and_then(|locale| locale.parse().ok());
    language.unwrap_or(Language::English)
}

/// Formats `error` with the prefix that marks it as one.
pub fn format_error(error: &impl Message, language: Language) -> String {
    ConsoleLabel::ErrorPrefix.render(language) + &error.render(language)
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic on a closed pipe.
pub fn write_stderr(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

impl Console {
    pub fn new(args: &ConsoleArgs) -> Self {
        let renderer = Arc::new(EventRenderer {
            args: *args,
            language: args.lang.unwrap_or_else(detect_language),
            is_progress_hidden: AtomicBool::new(args.quiet || !io::stderr().is_terminal()),
            has_training_started: AtomicBool::new(false),
            progress_bar: Mutex::default(),
        });
        let observer = Arc::clone(&renderer);
        let context = TaskContext::with_observer(move |event| observer.handle_event(event));
        Self { renderer, context }
    }

    /// Returns the context to pass to a stage.
    pub fn context(&self) -> &TaskContext {
        &self.context
    }

    /// Returns the language of messages.
    pub fn language(&self) -> Language {
        self.renderer.language
    }

    /// Returns the language of sheets and pages for domain experts. It is Chinese unless `--lang`
    /// is given, because their readers are not the person whose locale this is.
    pub fn get_expert_language(&self) -> Language {
        self.renderer.args.lang.unwrap_or(Language::Chinese)
    }

    pub fn is_json(&self) -> bool {
        self.renderer.args.json
    }

    /// Returns a function that tells whether cancellation would now save a checkpoint.
    pub fn create_checkpoint_predicate(&self) -> impl Fn() -> bool + Send + 'static {
        let renderer = Arc::clone(&self.renderer);
        move || renderer.has_training_started.load(Ordering::Relaxed)
    }

    /// Locks standard output for streaming. If it is a terminal, progress bars are hidden, as they
    /// would be interleaved with the data.
    pub fn open_data_stream(&self) -> io::StdoutLock<'static> {
        let stdout = io::stdout().lock();
        self.renderer
            .is_progress_hidden
            .fetch_or(stdout.is_terminal(), Ordering::Relaxed);
        stdout
    }

    /// Writes `report` to standard output: as one line of JSON with `--json`, else by `write_text`.
    pub fn print_report(
        &self,
        report: &impl Serialize,
        write_text: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        self.renderer.clear_progress_bar();
        let mut output = io::BufWriter::new(io::stdout().lock());
        if self.is_json() {
            serde_json::to_writer(&mut output, report)?;
            writeln!(output)?;
        } else {
            write_text(&mut output)?;
        }
        output.flush()
    }

    /// With `--json`, writes `report` to standard output. The stage's messages are its text form.
    pub fn print_json_report(&self, report: &impl Serialize) -> io::Result<()> {
        self.print_report(report, |_| Ok(()))
    }

    /// With `--json`, writes `report` to standard error, because standard output has the data.
    pub fn print_stream_report(&self, report: &impl Serialize) -> io::Result<()> {
        self.renderer.clear_progress_bar();
        if self.is_json() {
            write_stderr(&serde_json::to_string(report)?);
        }
        Ok(())
    }

    /// Writes `error` to standard error, as `{"error": …}` with `--json`.
    pub fn print_error(&self, error: &impl Message) {
        let diagnostic = error.to_diagnostic();
        self.renderer.clear_progress_bar();
        if self.is_json() {
            write_stderr(&json!({ "error": diagnostic }).to_string());
        } else {
            self.renderer
                .print_message(Some(ConsoleLabel::ErrorPrefix), &diagnostic);
        }
    }
}

impl EventRenderer {
    fn handle_event(&self, event: Event<'_>) {
        match event {
            Event::Progress {
                activity,
                completed,
                total,
            } => {
                self.has_training_started
                    .fetch_or(activity == Activity::Training, Ordering::Relaxed);
                self.update_progress_bar(activity, completed, total);
            }
            Event::Message { level, diagnostic } if level >= self.min_level() => {
                let prefix = (level == Level::Warning).then_some(ConsoleLabel::WarningPrefix);
                self.print_message(prefix, diagnostic);
            }
            Event::Message { .. } => {}
        }
    }

    fn min_level(&self) -> Level {
        match self.args {
            ConsoleArgs { verbose: true, .. } => Level::Debug,
            ConsoleArgs { quiet: true, .. } => Level::Warning,
            _ => Level::Info,
        }
    }

    fn print_message(&self, prefix: Option<ConsoleLabel>, diagnostic: &Diagnostic) {
        let prefix = prefix.map_or_default(|prefix| prefix.render(self.language));
        let line = if self.args.verbose {
            format!(
                "{prefix}[{}] {}",
                diagnostic.code(),
                diagnostic.render_in_full(self.language)
            )
        } else {
            prefix + &diagnostic.render(self.language)
        };
        match &*self.lock_progress_bar() {
            Some((_, bar)) => bar.suspend(|| write_stderr(&line)),
            None => write_stderr(&line),
        }
    }

    fn update_progress_bar(&self, activity: Activity, completed: u64, total: u64) {
        if self.is_progress_hidden.load(Ordering::Relaxed) {
            return;
        }
        let mut current = self.lock_progress_bar();
        current.take_if(|(shown, _)| *shown != activity || completed >= total);
        if completed < total {
            let (_, bar) =
                current.get_or_insert_with(|| (activity, self.create_progress_bar(activity)));
            bar.set_length(total);
            bar.set_position(completed);
        }
    }

    fn create_progress_bar(&self, activity: Activity) -> ProgressBar {
        let style =
            ProgressStyle::with_template("{prefix} {wide_bar} {percent}% {msg} {eta_precise}")
                .expect("the template is valid");
        ProgressBar::new(1)
            .with_style(style)
            .with_prefix(activity.render(self.language))
            .with_message(ConsoleLabel::TimeRemaining.render(self.language))
            .with_finish(ProgressFinish::AndClear)
    }

    fn clear_progress_bar(&self) {
        *self.lock_progress_bar() = None;
    }

    fn lock_progress_bar(&self) -> MutexGuard<'_, Option<(Activity, ProgressBar)>> {
        self.progress_bar
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}
