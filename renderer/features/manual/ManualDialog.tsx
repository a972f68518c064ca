import { ArrowLeft, SearchX } from 'lucide-react';
import { useState } from 'react';
import { CONTENTS } from '#common/views/manual/contents';
import { splitAddress, titleOf } from '#common/views/manual/pages';
import { searchManual } from '#common/views/manual/search';
import { closeDialog } from '../../stores/app';
import { goBack, openManual, useManual } from '../../stores/manual';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { Empty } from '../../ui/Empty';
import { PAGES } from './docs';
import { ManualPage } from './ManualPage';
import './manual.css';

interface Leading {
  onChoose: (address: string) => void;
}

function Contents({ onChoose }: Leading) {
  const shown = useManual(({ visit }) => splitAddress(visit.address).file);
  return (
    <nav aria-label="Contents">
      {Object.entries(CONTENTS).map(([part, files]) => (
        <section key={part}>
          <h3>{part}</h3>
          {files.map((file) => (
            <button
              key={file}
              aria-current={file === shown ? 'page' : undefined}
              onClick={() => onChoose(file)}
            >
              {titleOf(PAGES[file] ?? '')}
            </button>
          ))}
        </section>
      ))}
    </nav>
  );
}

function Hits({ query, onChoose }: Leading & { query: string }) {
  const hits = searchManual(PAGES, query);
  if (hits.length === 0)
    return (
      <Empty icon={SearchX} title="Nothing was found">
        No part of the manual has all of those words.
      </Empty>
    );
  return (
    <div className="manual-hits" role="group" aria-label="Found">
      {hits.map(({ address, page, heading, excerpt }) => (
        <button key={address} onClick={() => onChoose(address)}>
          <b>{heading}</b> {page !== heading && <span className="muted">in {page}</span>}
          <span className="excerpt muted">{excerpt}</span>
        </button>
      ))}
    </div>
  );
}

export default function ManualDialog() {
  const [query, setQuery] = useState('');
  const canGoBack = useManual(({ earlier }) => earlier.length > 0);
  function choose(address?: string): void {
    setQuery('');
    openManual(address);
  }
  function chooseFirstHit(): void {
    const [first] = searchManual(PAGES, query);
    if (first) choose(first.address);
  }
  const tools = (
    <>
      <input
        type="search"
        aria-label="Search the manual"
        placeholder="Search"
        value={query}
        onChange={({ target }) => setQuery(target.value)}
        onKeyDown={({ key }) => key === 'Enter' && chooseFirstHit()}
      />
      <Button
        look="quiet"
        icon={ArrowLeft}
        disabled={!canGoBack && !query}
        onClick={query ? () => setQuery('') : goBack}
      >
        Back
      </Button>
    </>
  );
  return (
    <Dialog title="Manual" className="manual" tools={tools} onClose={closeDialog}>
      <Contents onChoose={choose} />
      {query.trim() ? <Hits query={query} onChoose={choose} /> : <ManualPage />}
    </Dialog>
  );
}
