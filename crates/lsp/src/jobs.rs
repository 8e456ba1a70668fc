//! The work on whole files: what waits, which thread takes it, and what becomes of its answer.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::mpsc::Sender;

use lsp_types::Uri;
use lsp_types::notification::{Notification, PublishDiagnostics};
use lsp_types::request::{DocumentDiagnosticRequest, Request as _};
use serde_json::Value;

use crate::background::Background;
use crate::fault::{self, Answer, Fault};
use crate::features;
use crate::routes::Handler;
use crate::server::{Event, Server};
use crate::transport::{Json, Request};

enum Job {
    Publish(Uri),
    Answer(Request, Handler),
}

impl Job {
    /// Diagnostics have a thread of their own, so they never wait for a large file's tokens or outline.
    fn lane(&self) -> usize {
        usize::from(matches!(self, Self::Answer(request, _) if request.method != DocumentDiagnosticRequest::METHOD))
    }
}

pub(crate) struct Jobs {
    lanes: [Background<Job>; 2],
    queue: VecDeque<Job>,
}

impl Jobs {
    pub(crate) fn new(events: Sender<Event>) -> io::Result<Self> {
        let lane = |events: Sender<Event>| Background::spawn(move || _ = events.send(Event::JobEnded));
        Ok(Self { lanes: [lane(events.clone())?, lane(events)?], queue: VecDeque::new() })
    }
}

impl<W: Write> Server<W> {
    pub(crate) fn answer_later(&mut self, request: Request, handler: Handler) {
        self.jobs.queue.push_back(Job::Answer(request, handler));
        self.start_jobs();
    }

    pub(crate) fn take_ended_job(&mut self) {
        if let Some(ended) = self.jobs.lanes.iter_mut().find_map(Background::poll) {
            self.end_job(ended);
        }
    }

    /// Waits until no job is left.
    pub(crate) fn finish_jobs(&mut self) {
        self.start_jobs();
        while let Some(ended) = self.jobs.lanes.iter_mut().find_map(Background::wait) {
            self.end_job(ended);
            self.start_jobs();
        }
    }

    pub(crate) fn start_jobs(&mut self) {
        while let Some(at) = self.jobs.queue.iter().position(|job| self.jobs.lanes[job.lane()].is_idle())
            && let Some(job) = self.jobs.queue.remove(at)
        {
            let lane = job.lane();
            match &job {
                Job::Publish(uri) => {
                    if let Ok(context) = self.context(uri.clone()) {
                        self.jobs.lanes[lane].start(job, move || features::published_diagnostics(&context));
                    }
                }
                &Job::Answer(ref request, handler) => match (self.context_of(request), request.params.clone()) {
                    (Ok(context), params) => self.jobs.lanes[lane].start(job, move || handler(&context, &params)),
                    (Err(fault), _) => self.outbox.respond(&request.id, Err(fault)),
                },
            }
        }
    }

    fn end_job(&mut self, (job, answer): (Job, Answer<Json>)) {
        let was_cancelled = answer.as_ref().is_err_and(|fault| fault.code == fault::CONTENT_MODIFIED);
        match (job, answer) {
            // These would be about a text that is gone.
            (Job::Publish(uri), _) if self.will_publish(&uri) || !self.documents.contains_key(uri.as_str()) => {}
            (job, _) if was_cancelled => self.jobs.queue.push_back(job),
            (Job::Publish(_), Ok(params)) => self.outbox.notify(PublishDiagnostics::METHOD, params),
            (Job::Publish(uri), Err(fault)) => self.log(format!("{}: {}", uri.as_str(), fault.message)),
            (Job::Answer(request, _), answer) => self.outbox.respond(&request.id, answer),
        }
    }

    fn will_publish(&self, uri: &Uri) -> bool {
        self.jobs.queue.iter().any(|job| matches!(job, Job::Publish(other) if other == uri))
    }

    /// The document that changed last goes first.
    pub(crate) fn publish(&mut self, uri: Uri) {
        if !self.client.pulls_diagnostics && !self.will_publish(&uri) {
            self.jobs.queue.push_front(Job::Publish(uri));
        }
    }

    /// Only a request that still waits can be cancelled. The protocol lets any other end as usual.
    pub(crate) fn cancel(&mut self, id: &Value) {
        let is_named = |job: &Job| matches!(job, Job::Answer(request, _) if request.id == *id);
        if let Some(at) = self.jobs.queue.iter().position(is_named) {
            self.jobs.queue.remove(at);
            self.outbox.respond(id, Err(Fault::new(fault::REQUEST_CANCELLED, "cancelled by the client")));
        }
    }
}
